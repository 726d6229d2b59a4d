import { pathsWritten } from "@/lib/activity/event";
import type { Edit, Work } from "@/lib/evidence/change/work";
import { lastSeenContents } from "@/lib/evidence/checks/runs";
import { toEvidence } from "@/lib/evidence/evidence";
import { NOT_RECORDED } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import { filterEntries } from "@/lib/ledger/entry";
import { onlyReads } from "@/lib/shell/reads";
import { type Assessment, assessTask, isClaimed, NO_WORK } from "@/lib/tasks/assess";
import { taskChange } from "@/lib/tasks/task-change";
import { subjectTask, type TaskFacts } from "@/lib/tasks/task-facts";
import type { Recording } from "./recording";

type ReadWork = Extract<Work, { kind: "read" }>;

/**
 * A task's evidence at a past moment, by the rules that serve the present. Git's part is recorded, but the disk keeps
 * no past. So the rules run on the best and the worst that the disk can have held, and a row on which the two differ
 * comes from a judgment that still held, or is not recorded.
 */
export function pastAssessment(taskFacts: TaskFacts, { work }: Pick<Recording, "work">, at: string): Assessment {
  const subject = subjectTask(taskFacts);
  const timeline = (work[subject.task.name] ?? []).filter((each) => each.at <= at);
  const known = timeline.at(-1);
  if (known?.isWhole) return assessTask(taskFacts, known.work);

  const [best, worst] = known?.work.kind === "read" ? diskBounds(known.work, subject) : [NO_WORK, NO_WORK];
  const assessment = assessTask(taskFacts, best);
  const atWorst = worst === best ? assessment.rowsNow : assessTask(taskFacts, worst).rowsNow;
  const judgment = subject.judgments.at(-1);
  const judged = judgment && judgment.at >= lastWork(subject) && judgment.at >= (known?.at ?? "") ? judgment.rows : [];
  const rowsNow = assessment.rowsNow.map((row) => {
    const isUnread = best.kind === "unreadable" && row.found.includes(best.why);
    if (!isUnread && row.state === atWorst.find(({ fact }) => fact === row.fact)?.state) return row;
    const seen = judged.find(({ fact }) => fact === row.fact);
    return seen ? { ...seen, source: "judgment" } : notRecorded(row);
  });
  const { frozen, task, findings } = assessment.evidence;
  const evidence = frozen
    ? { ...assessment.evidence, notices: [] }
    : toEvidence(task, rowsNow, [], { findings, isClaimed: isClaimed(taskFacts) });
  return { ...assessment, rowsNow, evidence };
}

function diskBounds(work: ReadWork, taskFacts: TaskFacts): [best: Work, worst: Work] {
  const suspects = mayBeUncommitted(work, taskFacts);
  if (work.git?.delivered)
    return [work, suspects.length === 0 ? work : { ...work, edits: [...work.edits, ...seenEdits(suspects)] }];
  const { files = [], untouched = [] } = taskFacts.contract ?? {};
  const contents = lastSeenContents(taskChange(taskFacts, work));
  return [
    { ...work, contents, files },
    { ...work, contents, edits: seenEdits([...suspects, ...untouched]) },
  ];
}

/** What the last judge saw uncommitted, and what an author wrote since, unless a later commit has it. */
function mayBeUncommitted({ git }: ReadWork, { judgments, events }: TaskFacts): string[] {
  const { at: judgedAt = "", rows = [] } = judgments.at(-1) ?? {};
  const named = rows.flatMap(({ data }) => [
    ...(data.uncommitted_changes ?? []),
    ...(data.forbidden_path_changed ?? []),
  ]);
  const writes = [
    ...named.map((path) => ({ path, at: judgedAt })),
    ...events.flatMap((event) =>
      event.at > judgedAt ? pathsWritten(event).map((path) => ({ path, at: event.at })) : [],
    ),
  ];
  const isCommitted = ({ path, at }: (typeof writes)[number]): boolean =>
    (git?.own ?? []).some(
      ({ committedAt, changes }) =>
        committedAt >= Math.floor(Date.parse(at) / 1000) && changes.some((change) => change.path === path),
    );
  return writes.filter((write) => !isCommitted(write)).map(({ path }) => path);
}

function seenEdits(paths: string[]): Edit[] {
  return paths.map((path) => ({ path, by: "seen" }));
}

/** When an author last did something that may have changed git or the disk. */
function lastWork({ events, entries }: TaskFacts): string {
  const acts = events.filter((event) => event.kind === "edit" || (event.kind === "shell" && !onlyReads(event.command)));
  return [...acts, ...filterEntries("report", entries)].reduce((latest, { at }) => (at > latest ? at : latest), "");
}

function notRecorded(row: EvidenceRow): EvidenceRow {
  return {
    ...row,
    state: "unknown",
    found: "Not recorded for this moment",
    source: NOT_RECORDED,
    diagnostics: [],
    data: {},
  };
}
