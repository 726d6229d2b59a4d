import { describeRun } from "@/lib/checks/describe";
import type { Checks, CheckRun } from "@/lib/checks/run";
import { checksOf } from "@/lib/checks/runs";
import { pathsWritten } from "@/lib/collisions/collisions";
import { type Assessment, evaluate, NO_WORK } from "@/lib/evidence/evaluate";
import { evidenceOf, type EvidenceRow } from "@/lib/evidence/evidence";
import { claimMismatch, failureOf } from "@/lib/evidence/rows/check";
import { commandsRow } from "@/lib/evidence/rows/commands";
import { type Finding, finding, rowOf } from "@/lib/evidence/rows/row";
import { verificationRow } from "@/lib/evidence/rows/verification";
import { entriesOf } from "@/lib/ledger/entry";
import { onlyReads } from "@/lib/shell/reads";
import { capitalised } from "@/lib/text/words";
import { type Dossier, subjectOf } from "@/lib/workspace/dossier";

/** Rows that the ledger, the reports and the activity decide alone, and so can be worked out for any moment. */
const REPLAYED = ["stage", "report", "commands"];

const NOT_RECORDED = "not recorded";

/** Git and the disk have no past. Their rows come from the last judgment or check run while that still held. */
export function pastAssessment(dossier: Dossier): Assessment {
  const subject = subjectOf(dossier);
  const assessment = evaluate(dossier, NO_WORK);
  const checks = checksOf(subject, lastTested(subject));
  if (assessment.evidence.frozen) return { ...assessment, checks, evidence: { ...assessment.evidence, notices: [] } };

  const judgment = subject.judgments.at(-1);
  const seen = judgment && judgment.at >= lastWork(subject) ? judgment.rows : [];
  const runOf = (fact: string): CheckRun | undefined =>
    checks.checks.find(({ name }) => fact === `check:${name}`)?.runs.findLast(({ current }) => current);
  const recorded = (row: EvidenceRow): EvidenceRow => {
    if (REPLAYED.includes(row.fact)) return row;
    if (row.fact === "verification") return verificationRow(subject, checks);
    const judged = seen.find(({ fact }) => fact === row.fact);
    const run = runOf(row.fact);
    if (run && (!judged || run.at > (judgment?.at ?? ""))) return rowOfRun(row, run, checks, subject);
    return judged ? { ...judged, source: "judgment" } : notRecorded(row);
  };
  const past = assessment.rowsNow.map(recorded);
  const checkRows = past.filter(({ fact }) => fact.startsWith("check:"));
  const rows = past.map((row) => (row.fact === "commands" ? commandsRow(dossier, checkRows) : row));
  return { ...assessment, checks, rowsNow: rows, evidence: evidenceOf(dossier.task.id, rows, []) };
}

/** When an author last did something that may have changed git or the disk. */
function lastWork({ events, entries }: Dossier): string {
  const acts = events.filter((event) => event.kind === "edit" || (event.kind === "shell" && !onlyReads(event.command)));
  return [...acts, ...entriesOf("report", entries)].reduce((latest, { at }) => (at > latest ? at : latest), "");
}

/** The content of the latest run, unless an author wrote a file after it. */
function lastTested({ events, entries }: Dossier): string[] {
  const seen = events.flatMap((event) => {
    const content = event.kind === "shell" && (event.contentAfter ?? event.contentBefore);
    return content ? [{ at: event.at, contents: [content] }] : [];
  });
  const [latest] = [...seen, ...entriesOf("check", entries)].sort((a, b) => b.at.localeCompare(a.at));
  const isWritten = events.some((event) => event.at > (latest?.at ?? "") && pathsWritten(event).length > 0);
  return latest && !isWritten ? latest.contents : [];
}

function rowOfRun(row: EvidenceRow, run: CheckRun, checks: Checks, dossier: Dossier): EvidenceRow {
  const outcome = capitalised(describeRun(run));
  const findings = [...failureOf(run, outcome), ...scriptChange(row, dossier), ...claimMismatch(run, checks, dossier)];
  return rowOf({ ...row, source: run.source }, findings, outcome);
}

/** No run can tell whether a change to the check's script, which the last judge saw, was taken back. */
function scriptChange({ fact }: EvidenceRow, { judgments }: Dossier): Finding[] {
  const last = judgments.at(-1);
  const judged = last?.action === "amend" ? undefined : last?.rows.find((row) => row.fact === fact);
  return judged?.diagnostics.includes("check_changed")
    ? [finding("check_changed", "At the last judgment, the task changed what this check runs")]
    : [];
}

function notRecorded(row: EvidenceRow): EvidenceRow {
  return { ...row, state: "unknown", found: "Not recorded for this moment", source: NOT_RECORDED, diagnostics: [] };
}
