import { describeRun } from "@/lib/checks/describe";
import type { Checks, CheckRun } from "@/lib/checks/run";
import { checksOf } from "@/lib/checks/runs";
import { type Assessment, evaluate, NO_WORK } from "@/lib/evidence/evaluate";
import { evidenceOf, type EvidenceRow } from "@/lib/evidence/evidence";
import { verificationRow } from "@/lib/evidence/rows/verification";
import { entriesOf } from "@/lib/ledger/entry";
import { onlyReads } from "@/lib/shell/reads";
import { capitalised } from "@/lib/text/words";
import { type Dossier, subjectOf } from "@/lib/workspace/dossier";

/** Rows that the ledger, the reports and the activity decide alone, and so can be worked out for any moment. */
const REPLAYED = ["stage", "report"];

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
    if (REPLAYED.includes(row.fact) || row.fact === "commands") return row;
    if (row.fact === "verification") return verificationRow(subject, checks);
    const judged = seen.find(({ fact }) => fact === row.fact);
    const run = runOf(row.fact);
    if (run && (!judged || run.at > (judgment?.at ?? ""))) return rowOfRun(row, run);
    return judged ? { ...judged, source: "judgment" } : notRecorded(row);
  };
  const rows = settledByChecks(assessment.rowsNow.map(recorded), checks);
  return { ...assessment, checks, rowsNow: rows, evidence: evidenceOf(dossier.task.id, rows, []) };
}

/** When an author last did something that may have changed git or the disk. */
function lastWork({ events, entries }: Dossier): string {
  const acts = events.filter((event) => event.kind === "edit" || (event.kind === "shell" && !onlyReads(event.command)));
  return [...acts, ...entriesOf("report", entries)].reduce((latest, { at }) => (at > latest ? at : latest), "");
}

/** The content of the latest run, unless an author edited after it. */
function lastTested({ events, entries }: Dossier): string[] {
  const seen = events.flatMap((event) => {
    const content = event.kind === "shell" && (event.contentAfter ?? event.contentBefore);
    return content ? [{ at: event.at, contents: [content] }] : [];
  });
  const [latest] = [...seen, ...entriesOf("check", entries)].sort((a, b) => b.at.localeCompare(a.at));
  return latest && !events.some(({ kind, at }) => kind === "edit" && at > latest.at) ? latest.contents : [];
}

function rowOfRun(row: EvidenceRow, run: CheckRun): EvidenceRow {
  const found = capitalised(describeRun(run));
  if (run.result === "passed") return { ...row, state: "met", found, source: run.source, diagnostics: [] };
  const diagnostics = [run.result === "failed" ? "check_failed" : "exit_unknown"];
  return { ...row, state: run.result, found, source: run.source, diagnostics };
}

function notRecorded(row: EvidenceRow): EvidenceRow {
  return { ...row, state: "unknown", found: "Not recorded for this moment", source: NOT_RECORDED, diagnostics: [] };
}

function settledByChecks(rows: EvidenceRow[], { checks }: Checks): EvidenceRow[] {
  const allPass = checks.length > 0 && rows.every(({ fact, state }) => !fact.startsWith("check:") || state === "met");
  const settled = {
    state: "met",
    found: "No command is left with an unknown result",
    diagnostics: [],
  } satisfies Partial<EvidenceRow>;
  return rows.map((row) => (allPass && row.fact === "commands" && row.state !== "met" ? { ...row, ...settled } : row));
}
