import { globBase } from "@/lib/base/globs";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { type TaskFacts, ownReports, subjectTask } from "@/lib/tasks/task-facts";
import type { Work } from "./change/work";
import type { Checks } from "./checks/run";
import { summarizeChecks } from "./checks/runs";
import { listNotices } from "./notices";
import { checkRow } from "./rows/check";
import { commandsRow } from "./rows/commands";
import { commitRow } from "./rows/commit";
import { contractRow } from "./rows/contract";
import { changedRows, type Evidence, toEvidence, type EvidenceRow, type Notice } from "./rows/evidence";
import { filesRow } from "./rows/files";
import { reportRow } from "./rows/report";
import { stageRow } from "./rows/stage";
import { untouchedRow } from "./rows/untouched";
import { verificationRow } from "./rows/verification";

export interface Assessment {
  evidence: Evidence;
  /** As they stand today, even where acceptance froze the evidence. */
  rowsNow: EvidenceRow[];
  checks: Checks;
  work: Work;
}

/** For a task none of whose rows looks at git or the disk. */
export const NO_WORK: Work = { kind: "unreadable", why: "Git and the disk were not read" };

/** A task's evidence: a pure function of its contract and the observed facts. */
export function evaluate(taskFacts: TaskFacts, work: Work): Assessment {
  const { task, original } = taskFacts;
  const checks = summarizeChecks(subjectTask(taskFacts), work.kind === "read" ? work.contents : []);
  const rowsNow = original
    ? [reportRow(taskFacts), verificationRow(original, checks)]
    : buildRows(taskFacts, work, checks);
  const { acceptance, verdict } = getAcceptance(taskFacts);
  const evidence =
    acceptance === "accepted" && verdict
      ? { ...toEvidence(task.id, verdict.rows, changesSince(verdict.rows, rowsNow)), frozen: true }
      : toEvidence(task.id, rowsNow, original ? [] : listNotices(taskFacts, work, checks));
  return { evidence, rowsNow, checks, work };
}

function buildRows(taskFacts: TaskFacts, work: Work, checks: Checks): EvidenceRow[] {
  const { task, contract, fileDigest, created } = taskFacts;
  const checkRows = checks.checks.map((check) => checkRow(check, checks, taskFacts, work));
  const isPastRelease = task.stage !== "inbox" && task.stage !== "active";
  return [
    stageRow(taskFacts),
    ...(fileDigest && (contract ?? task.contract) ? [contractRow(taskFacts)] : []),
    reportRow(taskFacts),
    ...(needsCommit(taskFacts) ? [commitRow(contract, work)] : []),
    ...(contract?.files.length ? [filesRow(contract, work)] : []),
    ...(contract?.untouched.length ? [untouchedRow(contract, work, created.at)] : []),
    ...checkRows,
    commandsRow(taskFacts, checkRows),
    ...(contract?.verify_by && isPastRelease ? [verificationRow(taskFacts, checks)] : []),
  ];
}

/** Whether any row looks at git or the disk. */
export function needsWork(taskFacts: TaskFacts): boolean {
  return subjectTask(taskFacts).contract !== null || needsCommit(taskFacts);
}

export function needsCommit(taskFacts: TaskFacts): boolean {
  return taskFacts.contract?.commit === true || ownReports(taskFacts).some(({ commits }) => commits.length > 0);
}

/** The files and folders in a worktree whose change can change a row. "" is all of it. */
export function watchedPaths({ contract }: TaskFacts, work: Work): string[] {
  if (!contract || work.kind !== "read") return [];
  if (contract.checks.length > 0 && !work.git?.delivered) return [""];
  return [...contract.files, ...contract.untouched].map(globBase);
}

/** The facts that differ from what a judge saw, other than by the task going its proper way. */
export function factsChangedSince(seen: readonly EvidenceRow[], now: readonly EvidenceRow[]): string[] {
  return changedRows(seen, now)
    .filter(({ fact, before, after }) => before && after && (before.state !== after.state || fact === "commit"))
    .map(({ fact }) => fact);
}

function changesSince(accepted: EvidenceRow[], now: EvidenceRow[]): Notice[] {
  const changed = factsChangedSince(accepted, now);
  return now
    .filter(({ fact }) => changed.includes(fact))
    .map(({ fact, state, found }) => ({
      code: "changed_since_acceptance",
      text: `Since acceptance, ${fact} is ${state}: ${found}`,
    }));
}
