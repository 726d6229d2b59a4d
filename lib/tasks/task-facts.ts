import { type AgentEvent, byTime } from "@/lib/activity/event";
import { seatRole } from "@/lib/base/actor";
import { lazy } from "@/lib/base/lazy";
import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { writtenAt } from "@/lib/fcop/names";
import { findHeadReport } from "@/lib/fcop4/heads";
import { filterEntries, type LedgerEntry } from "@/lib/ledger/entry";
import type { WorkPeriod } from "@/lib/ledger/work-periods";
import type { Settings } from "@/lib/settings/settings";
import { type Terms, taskTerms } from "./terms";
import type { Workspace } from "./workspace";

/** All that a workspace holds about one task, gathered once for the rules that read it. */
export interface TaskFacts extends Terms {
  task: TaskEnvelope;
  /** The same file in other folders. */
  copies: TaskEnvelope[];
  settings: Settings;
  entries: readonly LedgerEntry[];
  /** Oldest first, as are the lists below. */
  reports: ReportEnvelope[];
  /** Those that the ledger witnessed. No other opens a gate. */
  judgments: JudgmentRecord[];
  periods: readonly WorkPeriod[];
  events: AgentEvent[];
  /** For a session's task that was left days ago: those of its events that are in memory. `events` reads the rest. */
  heldEvents?: AgentEvent[];
  /** Every agent that claimed or reported it. */
  authors: Set<string>;
  origin: "written" | "session" | "branch";
  /** For a verification task, the task that it verifies. The ledger says so; a key in the file would not do. */
  original: TaskFacts | null;
  /** The seats whose fresh runs verify it: the contract's, and any that its verification was reassigned to. */
  verifiers: string[];
  /** The keys of the questions that its judges allowed, and of the failures that any judge has. */
  allowed: string[];
}

export function gatherTaskFacts(task: TaskEnvelope, workspace: Workspace): TaskFacts {
  const { envelopes, ledger, activity, settings } = workspace;
  const entries = ledger.about(task.name);
  const terms = taskTerms(task, entries);
  const periods = ledger.periods.of(task.name);
  const { verifies, origin = "written" } = filterEntries("task_created", entries)[0] ?? {};
  const verification = filterEntries("judgment", entries).findLast((entry) => entry.verification)?.verification;
  const reassignments = filterEntries("judgment", ledger.about(verification ?? "")).flatMap(
    ({ record }) => record.to ?? [],
  );
  const authored = entries.filter(({ type }) => type === "task_claimed" || type === "report");
  const taskFacts: TaskFacts = {
    task,
    copies: envelopes.tasksNamed(task.name).filter((copy) => copy !== task),
    settings,
    entries,
    reports: inOrderFiled(envelopes.findReports(task), entries),
    judgments: filterEntries("judgment", entries).map(({ record }) => record),
    periods,
    events: periods.flatMap(({ agent, from, to }) => activity.between(agent, from.at, to?.at)).sort(byTime),
    authors: new Set(authored.flatMap(({ by }) => [by.agent, ledger.resolveAgent(by.agent)])),
    origin,
    original: verifies ? findTaskFacts(verifies, workspace) : null,
    verifiers: terms.contract?.verify_by ? [terms.contract.verify_by, ...reassignments] : [],
    allowed: [
      ...filterEntries("judgment", entries).flatMap(({ record }) => record.allowed ?? []),
      ...ledger.knownFailures,
    ],
    // Last, since V8 is many times slower to add keys after a spread.
    ...terms,
  };
  return origin === "session" ? withEarlierEvents(taskFacts, workspace) : taskFacts;
}

/** Most sessions' tasks are never judged, so their days cannot all be held. Each is read when its evidence is wanted. */
function withEarlierEvents(taskFacts: TaskFacts, { earlierEvents }: Workspace): TaskFacts {
  const { task, periods, judgments, events: heldEvents } = taskFacts;
  const isDecided = task.archived || ["accept", "cancel"].includes(judgments.at(-1)?.action ?? "");
  if (!earlierEvents || isDecided || periods.every(({ from }) => earlierEvents.holdsFrom(from.at))) return taskFacts;
  const get = lazy(() => periods.flatMap((period) => earlierEvents.during(period)).sort(byTime));
  return Object.defineProperty(Object.assign(taskFacts, { heldEvents }), "events", { get, enumerable: true });
}

/** A name holds the day, so a clock that was set back sorts a later report first. The ledger knows better. */
function inOrderFiled(reports: ReportEnvelope[], entries: readonly LedgerEntry[]): ReportEnvelope[] {
  if (reports.length < 2) return reports;
  const filed = filterEntries("report", entries).map(({ report }) => report);
  const witnessed = reports
    .filter(({ name }) => filed.includes(name))
    .sort((a, b) => filed.indexOf(a.name) - filed.indexOf(b.name));
  // Those written by hand keep their places.
  return reports.map((report) => (filed.includes(report.name) && witnessed.shift()) || report);
}

export function findTaskFacts(name: string, workspace: Workspace): TaskFacts | null {
  const [task] = workspace.envelopes.tasksNamed(name);
  return task ? gatherTaskFacts(task, workspace) : null;
}

/** The task whose delivery is at issue: for a verification task, the one that it verifies. */
export function subjectTask(taskFacts: TaskFacts): TaskFacts {
  return taskFacts.original ?? taskFacts;
}

/** Only the recipient's reports speak for a task. One that a judge filed to override the lack of them does not. */
export function ownReports({ reports, seat }: TaskFacts): ReportEnvelope[] {
  const role = seatRole(seat);
  return reports.filter(({ sender, status }) => status !== "overridden" && (sender === role || role === "TEAM"));
}

/** The recipient's reports that nothing has superseded. In FCoP 4 that leaves at most the current attempt's head. */
export function currentReports(taskFacts: TaskFacts): ReportEnvelope[] {
  if (!taskFacts.task.v4) return ownReports(taskFacts);
  const head = findHeadReport(taskFacts.task, taskFacts.reports).report;
  return ownReports(taskFacts).filter((report) => report === head);
}

export function sendsBack({ action }: JudgmentRecord): boolean {
  return action === "block" || action === "reopen";
}

/** The recipient's reports since the task was last sent back. */
export function standingReports(taskFacts: TaskFacts): ReportEnvelope[] {
  const answered = taskFacts.judgments.findLast(sendsBack)?.reports ?? [];
  return currentReports(taskFacts).filter(({ name }) => !answered.includes(name));
}

/** The report that offers the work, if one does. */
export function doneReport(taskFacts: TaskFacts): ReportEnvelope | undefined {
  return standingReports(taskFacts).findLast(({ status }) => status === "done");
}

export function reportedAt(report: ReportEnvelope, { entries }: TaskFacts): string {
  return filterEntries("report", entries).find((entry) => entry.report === report.name)?.at ?? writtenAt(report);
}
