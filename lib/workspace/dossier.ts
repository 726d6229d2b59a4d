import { type AgentEvent, byTime } from "@/lib/activity/event";
import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import { writtenAt } from "@/lib/fcop/names";
import { headOf } from "@/lib/fcop4/heads";
import type { JudgmentRecord } from "@/lib/judgments/record";
import { entriesOf, type LedgerEntry } from "@/lib/ledger/entry";
import { covers, type Stint } from "@/lib/ledger/stints";
import { roleOf } from "@/lib/seats/seat";
import type { Settings } from "@/lib/settings/settings";
import { type Terms, termsOf } from "./terms";
import type { Workspace } from "./workspace";

/** All that a workspace holds about one task, gathered once for the rules that read it. */
export interface Dossier extends Terms {
  task: TaskEnvelope;
  /** The same file in other folders. */
  copies: TaskEnvelope[];
  settings: Settings;
  entries: readonly LedgerEntry[];
  /** Oldest first, as are the lists below. */
  reports: ReportEnvelope[];
  /** Those that the ledger witnessed. No other opens a gate. */
  judgments: JudgmentRecord[];
  stints: Stint[];
  events: AgentEvent[];
  /** Every agent that claimed or reported it. */
  authors: Set<string>;
  /** For a verification task, the task that it verifies. The ledger says so; a key in the file would not do. */
  original: Dossier | null;
  /** The seats whose fresh runs verify it: the contract's, and any that its verification was reassigned to. */
  verifiers: string[];
}

export function dossierOf(task: TaskEnvelope, workspace: Workspace): Dossier {
  const { envelopes, ledger, activity, settings } = workspace;
  const entries = ledger.about(task.name);
  const terms = termsOf(task, entries);
  const stints = ledger.stints.of(task.name);
  const verifies = entriesOf("task_created", entries)[0]?.verifies;
  const verification = entriesOf("judgment", entries).findLast((entry) => entry.verification)?.verification;
  const reassignments = entriesOf("judgment", ledger.about(verification ?? "")).flatMap(
    ({ record }) => record.to ?? [],
  );
  const authored = entries.filter(({ type }) => type === "task_claimed" || type === "report");
  return {
    task,
    copies: envelopes.tasksNamed(task.name).filter((copy) => copy !== task),
    settings,
    entries,
    reports: inOrderFiled(envelopes.reportsOf(task), entries),
    judgments: entriesOf("judgment", entries).map(({ record }) => record),
    stints,
    events: stints.flatMap((stint) => activity.by(stint.agent).filter(({ at }) => covers(stint, at))).sort(byTime),
    authors: new Set(authored.flatMap(({ by }) => [by.agent, ledger.agentOf(by.agent)])),
    original: verifies ? dossierNamed(verifies, workspace) : null,
    verifiers: terms.contract?.verify_by ? [terms.contract.verify_by, ...reassignments] : [],
    // Last, since V8 is many times slower to add keys after a spread.
    ...terms,
  };
}

/** A name holds the day, so a clock that was set back sorts a later report first. The ledger knows better. */
function inOrderFiled(reports: ReportEnvelope[], entries: readonly LedgerEntry[]): ReportEnvelope[] {
  if (reports.length < 2) return reports;
  const filed = entriesOf("report", entries).map(({ report }) => report);
  const witnessed = reports
    .filter(({ name }) => filed.includes(name))
    .sort((a, b) => filed.indexOf(a.name) - filed.indexOf(b.name));
  // Those written by hand keep their places.
  return reports.map((report) => (filed.includes(report.name) && witnessed.shift()) || report);
}

export function dossierNamed(name: string, workspace: Workspace): Dossier | null {
  const [task] = workspace.envelopes.tasksNamed(name);
  return task ? dossierOf(task, workspace) : null;
}

/** The task whose delivery is at issue: for a verification task, the one that it verifies. */
export function subjectOf(dossier: Dossier): Dossier {
  return dossier.original ?? dossier;
}

/** Only the recipient's reports speak for a task. One that a judge filed to override the lack of them does not. */
export function ownReports({ reports, seat }: Dossier): ReportEnvelope[] {
  const role = roleOf(seat);
  return reports.filter(({ sender, status }) => status !== "overridden" && (sender === role || role === "TEAM"));
}

/** The recipient's reports that nothing has superseded. In FCoP 4 that leaves at most the current attempt's head. */
export function currentReports(dossier: Dossier): ReportEnvelope[] {
  if (!dossier.task.v4) return ownReports(dossier);
  const head = headOf(dossier.task, dossier.reports).report;
  return ownReports(dossier).filter((report) => report === head);
}

export function sendsBack({ action }: JudgmentRecord): boolean {
  return action === "block" || action === "reopen";
}

/** The recipient's reports since the task was last sent back. */
export function standingReports(dossier: Dossier): ReportEnvelope[] {
  const answered = dossier.judgments.findLast(sendsBack)?.reports ?? [];
  return currentReports(dossier).filter(({ name }) => !answered.includes(name));
}

/** The report that offers the work, if one does. */
export function doneReport(dossier: Dossier): ReportEnvelope | undefined {
  return standingReports(dossier).findLast(({ status }) => status === "done");
}

export function reportedAt(report: ReportEnvelope, { entries }: Dossier): string {
  return entriesOf("report", entries).find((entry) => entry.report === report.name)?.at ?? writtenAt(report);
}
