import { capitalised } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/describe";
import type { Checks, CheckRun } from "@/lib/evidence/checks/run";
import { summarizeChecks } from "@/lib/evidence/checks/runs";
import { type Assessment, evaluate, NO_WORK } from "@/lib/evidence/evaluate";
import { claimMismatch, runFailure } from "@/lib/evidence/rows/check";
import { commandsRow } from "@/lib/evidence/rows/commands";
import { toEvidence, type EvidenceRow } from "@/lib/evidence/rows/evidence";
import { type Finding, finding, buildRow } from "@/lib/evidence/rows/row";
import { verificationRow } from "@/lib/evidence/rows/verification";
import { filterEntries } from "@/lib/ledger/entry";
import { pathsWritten } from "@/lib/sharing/collisions/collisions";
import { onlyReads } from "@/lib/shell/reads";
import { type TaskFacts, subjectTask } from "@/lib/tasks/task-facts";

/** Rows that the ledger, the reports and the activity decide alone, and so can be worked out for any moment. */
const REPLAYED = ["stage", "report", "commands"];

const NOT_RECORDED = "not recorded";

/** Git and the disk have no past. Their rows come from the last judgment or check run while that still held. */
export function pastAssessment(taskFacts: TaskFacts): Assessment {
  const subject = subjectTask(taskFacts);
  const assessment = evaluate(taskFacts, NO_WORK);
  const checks = summarizeChecks(subject, lastTested(subject));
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
  const rows = past.map((row) => (row.fact === "commands" ? commandsRow(taskFacts, checkRows) : row));
  return { ...assessment, checks, rowsNow: rows, evidence: toEvidence(taskFacts.task.id, rows, []) };
}

/** When an author last did something that may have changed git or the disk. */
function lastWork({ events, entries }: TaskFacts): string {
  const acts = events.filter((event) => event.kind === "edit" || (event.kind === "shell" && !onlyReads(event.command)));
  return [...acts, ...filterEntries("report", entries)].reduce((latest, { at }) => (at > latest ? at : latest), "");
}

/** The content of the latest run, unless an author wrote a file after it. */
function lastTested({ events, entries }: TaskFacts): string[] {
  const seen = events.flatMap((event) => {
    const content = event.kind === "shell" && (event.contentAfter ?? event.contentBefore);
    return content ? [{ at: event.at, contents: [content] }] : [];
  });
  const [latest] = [...seen, ...filterEntries("check", entries)].sort((a, b) => b.at.localeCompare(a.at));
  const isWritten = events.some((event) => event.at > (latest?.at ?? "") && pathsWritten(event).length > 0);
  return latest && !isWritten ? latest.contents : [];
}

function rowOfRun(row: EvidenceRow, run: CheckRun, checks: Checks, taskFacts: TaskFacts): EvidenceRow {
  const outcome = capitalised(describeRun(run));
  const findings = [
    ...runFailure(run, outcome),
    ...scriptChange(row, taskFacts),
    ...claimMismatch(run, checks, taskFacts),
  ];
  return buildRow({ ...row, source: run.source }, findings, outcome);
}

/** No run can tell whether a change to the check's script, which the last judge saw, was taken back. */
function scriptChange({ fact }: EvidenceRow, { judgments }: TaskFacts): Finding[] {
  const last = judgments.at(-1);
  const judged = last?.action === "amend" ? undefined : last?.rows.find((row) => row.fact === fact);
  return judged?.diagnostics.includes("check_changed")
    ? [finding("check_changed", "At the last judgment, the task changed what this check runs")]
    : [];
}

function notRecorded(row: EvidenceRow): EvidenceRow {
  return { ...row, state: "unknown", found: "Not recorded for this moment", source: NOT_RECORDED, diagnostics: [] };
}
