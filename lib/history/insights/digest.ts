import { byTime } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";
import type { ReportStatus, TaskEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentAction } from "@/lib/fcop/judgment-record";
import { Chronology } from "@/lib/history/replay/rewind";
import { type Judgment, PAST_TENSE } from "@/lib/judgments/judgment";
import { listJudgments } from "@/lib/judgments/list";
import { filterEntries } from "@/lib/ledger/entry";
import { NO_ARRIVALS } from "@/lib/sharing/arrivals";
import { tasksSince } from "@/lib/tasks/recent";
import type { Workspace } from "@/lib/tasks/workspace";
import { type Digest, DIGEST_GROUPS, type DigestGroup, type GroupedLine } from "./digest-groups";
import { otherLines } from "./digest-others";

interface DigestStep {
  at: string;
  /** Null where it leaves the task as it stood, so that an amendment does not hide the block before it. */
  group: DigestGroup | null;
  text: string;
  /** Set, if only to "", on a judgment. */
  reason?: string;
}

type IsNews = (happening: { at: string }) => boolean;

const REASON_LENGTH = 160;

const AFTER_JUDGMENT: Record<JudgmentAction, DigestStep["group"]> = {
  block: "stuck",
  escalate: "stuck",
  reopen: "stuck",
  release: "released",
  accept: "accepted",
  amend: null,
  reassign: "other",
  cancel: "other",
};

const AFTER_REPORT: Record<ReportStatus, [DigestGroup, string]> = {
  done: ["claimed", "Reported done"],
  blocked: ["stuck", "Reported stuck"],
  aborted: ["stuck", "Given up"],
  overridden: ["other", "Missing report overridden"],
  in_progress: ["working", "Progress reported"],
  unknown: ["other", "Reported"],
};

/** One line for each task and each other thing that has news, grouped by where the news left it. Newest first. */
export function digestSince(workspace: Workspace, since: string, until: string, arrivals = NO_ARRIVALS): Digest {
  const isNews: IsNews = ({ at }) => since < at && at <= until;
  const tasks = new Map(tasksSince(workspace, since).map((task) => [task.name, task]));
  const entries = [...tasks.keys()].flatMap((name) => workspace.ledger.about(name));
  const chronology = new Chronology({ entries, envelopes: [] });
  const lines = [
    ...[...tasks.values()].flatMap((task) => taskLine(task, taskSteps(task, workspace, chronology).filter(isNews))),
    ...otherLines(workspace, chronology, arrivals, { since, isNews }),
  ].sort((a, b) => byTime(b, a));
  const groups = (Object.keys(DIGEST_GROUPS) as DigestGroup[]).map((name) => ({
    group: name,
    lines: lines.flatMap(({ group, ...line }) => (group === name ? [line] : [])),
  }));
  return { since, until, groups: groups.filter((group) => group.lines.length > 0) };
}

function taskLine({ id, name, title }: TaskEnvelope, steps: DigestStep[]): GroupedLine[] {
  const last = steps.at(-1);
  if (!last) return [];
  return [
    {
      group: steps.findLast(({ group }) => group)?.group ?? "other",
      link: { kind: last.reason === undefined ? "task" : "judgment", name },
      id,
      title,
      steps: steps.map(({ text }) => text),
      reason: last.reason ? clipped(oneLine(last.reason), REASON_LENGTH) : null,
      at: last.at,
    },
  ];
}

function taskSteps(task: TaskEnvelope, workspace: Workspace, chronology: Chronology): DigestStep[] {
  const entries = workspace.ledger.about(task.name);
  const claims = filterEntries("task_claimed", entries).map(({ at, by }) => ({ at, by: by.seat }));
  const steps: DigestStep[] = [
    { at: chronology.createdAt(task), group: "created", text: `Sent to ${task.recipient ?? "the team"}` },
    ...claims.map(({ at, by }): DigestStep => ({ at, group: "working", text: `Started by ${by}` })),
    ...workspace.envelopes.findReports(task).map((report): DigestStep => {
      const [group, text] = AFTER_REPORT[report.status];
      return { at: chronology.createdAt(report), group, text: `${text} by ${report.actingSeat ?? report.sender}` };
    }),
    ...listJudgments(workspace, task).map(judgmentStep),
    ...filterEntries("verification_closed", entries).map(({ at, outcome }): DigestStep => ({
      at,
      group: outcome === "accepted" ? "accepted" : "other",
      text: `Verification ${outcome}`,
    })),
    ...filterEntries("landing", entries).map(({ at, state, into }): DigestStep =>
      state === "landed"
        ? { at, group: "accepted", text: `Landed on ${into}` }
        : { at, group: "stuck", text: `Did not land on ${into}` },
    ),
    ...filterEntries("limit_reached", entries).map(({ at, seat, limit }): DigestStep => ({
      at,
      group: "stuck",
      text: `${seat} ran out of ${limit}`,
    })),
    // Another tool's moves are known only from the file.
    ...(entries.length > 0 ? [] : task.transitions).flatMap(({ at, from, to }): DigestStep[] =>
      at && from ? [{ at, group: to === "active" ? "working" : "other", text: `Moved to ${to}` }] : [],
    ),
  ];
  return steps.sort(byTime);
}

function judgmentStep({ at, by, action, decision, reason, integrity, record }: Judgment): DigestStep {
  if (!action || integrity === "unwitnessed")
    return { at, group: null, text: `Outside review by ${by} (${decision})`, reason };
  const text = `${PAST_TENSE[action]} by ${by}${record?.override ? " (override)" : ""}`;
  return { at, group: AFTER_JUDGMENT[action], text, reason };
}
