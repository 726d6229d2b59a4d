import type { Note } from "@/components/panels/diff/line-notes";
import { listConcerns, placeOf } from "@/lib/evidence/finding-titles";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** The delivery that ADMIN last judged, if the work has moved on from it. */
export function lastJudged({ judgments, delivered }: TaskDetail): string | undefined {
  const seen = judgments.findLast(({ judge, record }) => judge === "person" && record?.delivered)?.record?.delivered;
  return seen === delivered ? undefined : seen;
}

export function isOneCommit(scope: string): boolean {
  return scope !== "all" && scope !== "since";
}

/** The diff ends at the very content that the verdict is about. */
export function spanOf(scope: string, detail: TaskDetail): { from?: string; to?: string } {
  if (isOneCommit(scope)) return { from: `${scope}^`, to: scope };
  return { from: scope === "since" ? lastJudged(detail) : undefined, to: detail.delivered ?? undefined };
}

/** The findings, and the comments that were made on this same content. Line numbers mean nothing in any other. */
export function notesOf(scope: string, { evidence, judgments, delivered }: TaskDetail): Note[] {
  if (isOneCommit(scope)) return [];
  const findings = listConcerns(evidence.findings).flatMap((concern) => {
    const place = placeOf(concern);
    return place ? [{ ...place, concern }] : [];
  });
  const comments = judgments.flatMap(({ record, by }) =>
    record?.delivered === delivered ? (record.comments ?? []).map((comment) => ({ ...comment, by })) : [],
  );
  return [...findings, ...comments].map((note) => (scope === "since" && note.line < 0 ? { ...note, line: 0 } : note));
}
