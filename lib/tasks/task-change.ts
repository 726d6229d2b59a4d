import type { Change } from "@/lib/evidence/change/change";
import type { Work } from "@/lib/evidence/change/work";
import { filterEntries } from "@/lib/ledger/entry";
import { doneReport, ownReports, sendsBack, type TaskFacts } from "./task-facts";

/** The change that a task delivers. */
export function taskChange(taskFacts: TaskFacts, work: Work): Change {
  const { task, contract, settings, created, authors, events, entries, verifiers, acknowledged, allowed } = taskFacts;
  const claims = filterEntries("task_claimed", entries);
  const findSeat = (agent: string): string | null => claims.findLast(({ by }) => by.agent === agent)?.by.seat ?? null;
  return {
    terms: contract,
    settings,
    since: created.at,
    needsCommit: needsCommit(taskFacts),
    work,
    claim: { tests: doneReport(taskFacts)?.tests ?? null, proves: claimedProofs(taskFacts) },
    authors: new Map([...authors].map((agent) => [agent, findSeat(agent)])),
    events,
    settledUntil: lastAnsweredBlock(taskFacts),
    runs: filterEntries("check", entries),
    verification: { seats: verifiers, isDue: task.stage !== "inbox" && task.stage !== "active" },
    proofs: filterEntries("proof", entries),
    mayBeAFix: taskFacts.origin === "written",
    needsProof: !wasReleasedUnproved(taskFacts),
    allowed: new Set([...acknowledged, ...allowed]),
    reproduce: {
      check: (name) => `holdpoint check ${task.id} ${name}`,
      proof: `holdpoint check ${task.id}`,
      verification: `holdpoint check ${task.id} --fresh`,
      activity: `holdpoint activity --task ${task.id}`,
    },
  };
}

export function needsCommit(taskFacts: TaskFacts): boolean {
  if (taskFacts.origin === "session") return false;
  return taskFacts.contract?.commit === true || ownReports(taskFacts).some(({ commits }) => commits.length > 0);
}

/** The tests that the done report names, by the number of the criterion. */
export function claimedProofs(taskFacts: TaskFacts): Record<string, string[]> {
  const name = doneReport(taskFacts)?.name;
  return filterEntries("report", taskFacts.entries).find(({ report }) => report === name)?.proves ?? {};
}

/** Release 0.1.0 made no proofs, and its records say nothing of what was allowed. */
function wasReleasedUnproved({ judgments, task }: TaskFacts): boolean {
  const last = judgments.findLast(({ action }) => action === "release" || action === "accept");
  return task.stage !== "active" && last !== undefined && last.allowed === undefined;
}

/** When the task was last sent back, if a done report has answered that since. */
function lastAnsweredBlock(taskFacts: TaskFacts): string {
  const done = ownReports(taskFacts).filter(({ status }) => status === "done");
  const isAnswered = (seen: string[]): boolean => done.some(({ name }) => !seen.includes(name));
  return taskFacts.judgments.findLast((judgment) => sendsBack(judgment) && isAnswered(judgment.reports))?.at ?? "";
}
