import { type AgentEvent, byTime } from "@/lib/activity/event";
import type { Contract } from "@/lib/evidence/contract";
import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import { writtenAt } from "@/lib/fcop/names";
import type { JudgmentRecord } from "@/lib/judgments/record";
import { entriesOf, type LedgerEntry, type Moment } from "@/lib/ledger/entry";
import { covers, type Stint } from "@/lib/ledger/stints";
import { roleOf } from "@/lib/seats/seat";
import type { Workspace } from "./workspace";

/** All that a workspace holds about one task, gathered once for the rules that read it. */
export interface Dossier {
  task: TaskEnvelope;
  /** The same file in other folders. */
  copies: TaskEnvelope[];
  /** The recipient with its slot. */
  seat: string;
  /** As recorded, where it was: editing the file does not loosen it. */
  contract: Contract | null;
  created: Moment;
  entries: readonly LedgerEntry[];
  /** Oldest first, as are the lists below. */
  reports: ReportEnvelope[];
  /** Those that the ledger witnessed. No other opens a gate. */
  judgments: JudgmentRecord[];
  stints: Stint[];
  events: AgentEvent[];
  /** Every agent that claimed or reported it. */
  authors: Set<string>;
}

export function dossierOf(task: TaskEnvelope, { envelopes, ledger, activity }: Workspace): Dossier {
  const entries = ledger.about(task.name);
  const stints = entries.length > 0 ? ledger.stints.all.filter((stint) => stint.task === task.name) : [];
  const origin = recordedOrigin(entries);
  const recipient = task.recipient ?? "UNKNOWN";
  return {
    task,
    copies: envelopes.tasksNamed(task.name).filter((copy) => copy !== task),
    seat: task.slot ? `${roleOf(recipient)}.${task.slot}` : recipient,
    contract: origin ? origin.contract : task.contract,
    created: origin?.created ?? { at: task.createdAt ?? task.modifiedAt, tips: [] },
    entries,
    reports: envelopes.reportsOf(task),
    judgments: entriesOf("judgment", entries).map(({ record }) => record),
    stints,
    events: stints.flatMap((stint) => activity.by(stint.agent).filter(({ at }) => covers(stint, at))).sort(byTime),
    authors: new Set(
      entries.filter(({ type }) => type === "task_claimed" || type === "report").map(({ by }) => by.agent),
    ),
  };
}

export function recordedOrigin(entries: readonly LedgerEntry[]): { contract: Contract | null; created: Moment } | null {
  const [created] = entriesOf("task_created", entries);
  if (created) return { contract: created.contract, created: { at: created.at, tips: created.tips } };
  return entriesOf("task_claimed", entries)[0]?.found ?? null;
}

/** Only the recipient's reports speak for a task. */
export function ownReports({ reports, seat }: Dossier): ReportEnvelope[] {
  return reports.filter(({ sender }) => sender === roleOf(seat) || roleOf(seat) === "TEAM");
}

/** The recipient's reports that no block has answered yet. */
export function standingReports(dossier: Dossier): ReportEnvelope[] {
  const answered = dossier.judgments.findLast(({ action }) => action === "block")?.reports ?? [];
  return ownReports(dossier).filter(({ name }) => !answered.includes(name));
}

export function reportedAt(report: ReportEnvelope, { entries }: Dossier): string {
  const witnessed = entriesOf("report", entries).find((entry) => entry.report === report.name);
  return witnessed?.at ?? writtenAt(report);
}
