import type { Change } from "@/lib/evidence/change/change";
import type { Work } from "@/lib/evidence/change/work";
import { filterEntries } from "@/lib/ledger/entry";
import { doneReport, ownReports, sendsBack, type TaskFacts } from "./task-facts";

/** The change that a task delivers. */
export function taskChange(taskFacts: TaskFacts, work: Work): Change {
  const { task, contract, settings, created, authors, events, entries, verifiers, acknowledged } = taskFacts;
  const claims = filterEntries("task_claimed", entries);
  const findSeat = (agent: string): string | null => claims.findLast(({ by }) => by.agent === agent)?.by.seat ?? null;
  return {
    terms: contract,
    settings,
    since: created.at,
    needsCommit: needsCommit(taskFacts),
    work,
    claim: { tests: doneReport(taskFacts)?.tests ?? null },
    authors: new Map([...authors].map((agent) => [agent, findSeat(agent)])),
    events,
    settledUntil: lastAnsweredBlock(taskFacts),
    runs: filterEntries("check", entries),
    verification: { seats: verifiers, isDue: task.stage !== "inbox" && task.stage !== "active" },
    allowedScripts: acknowledged,
    reproduce: {
      check: (name) => `holdpoint check ${task.id} ${name}`,
      verification: `holdpoint check ${task.id} --fresh`,
      activity: `holdpoint activity --task ${task.id}`,
    },
  };
}

export function needsCommit(taskFacts: TaskFacts): boolean {
  return taskFacts.contract?.commit === true || ownReports(taskFacts).some(({ commits }) => commits.length > 0);
}

/** When the task was last sent back, if a done report has answered that since. */
function lastAnsweredBlock(taskFacts: TaskFacts): string {
  const done = ownReports(taskFacts).filter(({ status }) => status === "done");
  const isAnswered = (seen: string[]): boolean => done.some(({ name }) => !seen.includes(name));
  return taskFacts.judgments.findLast((judgment) => sendsBack(judgment) && isAnswered(judgment.reports))?.at ?? "";
}
