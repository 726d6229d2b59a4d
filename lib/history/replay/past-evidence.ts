import { capitalised } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/result";
import { lastSeenContents, countingRun } from "@/lib/evidence/checks/runs";
import { summarizeChecks } from "@/lib/evidence/checks/summary";
import { toEvidence } from "@/lib/evidence/evidence";
import { claimMismatch, runFailure } from "@/lib/evidence/rows/check";
import { commandsRows } from "@/lib/evidence/rows/commands";
import { NOT_RECORDED } from "@/lib/evidence/rows/compare";
import { type EvidenceRow, type Finding, finding, buildRow } from "@/lib/evidence/rows/row";
import { verificationRow } from "@/lib/evidence/rows/verification";
import { filterEntries } from "@/lib/ledger/entry";
import { onlyReads } from "@/lib/shell/reads";
import { type Assessment, NO_WORK, assessTask } from "@/lib/tasks/assess";
import { taskChange } from "@/lib/tasks/task-change";
import { type TaskFacts, subjectTask } from "@/lib/tasks/task-facts";

/** Rows that the ledger, the reports and the activity decide alone, and so can be worked out for any moment. */
const REPLAYED = ["stage", "report", "commands"];

/** Git and the disk have no past. Their rows come from the last judgment or check run while that still held. */
export function pastAssessment(taskFacts: TaskFacts): Assessment {
  const subject = subjectTask(taskFacts);
  const assessment = assessTask(taskFacts, NO_WORK);
  const change = taskChange(subject, NO_WORK);
  const checks = summarizeChecks(change, lastSeenContents(change));
  if (assessment.evidence.frozen) return { ...assessment, checks, evidence: { ...assessment.evidence, notices: [] } };

  const judgment = subject.judgments.at(-1);
  const seen = judgment && judgment.at >= lastWork(subject) ? judgment.rows : [];
  const recorded = (row: EvidenceRow): EvidenceRow => {
    if (REPLAYED.includes(row.fact)) return row;
    if (row.fact === "verification") return verificationRow(change, checks);
    const judged = seen.find(({ fact }) => fact === row.fact);
    const run = countingRun(checks.checks.find(({ name }) => row.fact === `check:${name}`)?.runs ?? []);
    if (!run || (judged && run.at <= (judgment?.at ?? "")))
      return judged ? { ...judged, source: "judgment" } : notRecorded(row);
    const outcome = capitalised(describeRun(run));
    const findings = [
      ...runFailure(run, outcome),
      ...scriptChange(row, subject),
      ...claimMismatch(run, checks, change),
    ];
    return buildRow({ ...row, data: {}, source: run.source }, findings, outcome);
  };
  const past = assessment.rowsNow.map(recorded);
  const rows = past.flatMap((row) => (row.fact === "commands" ? commandsRows(change, { checks, rows: past }) : row));
  return { ...assessment, checks, rowsNow: rows, evidence: toEvidence(taskFacts.task.id, rows, []) };
}

/** When an author last did something that may have changed git or the disk. */
function lastWork({ events, entries }: TaskFacts): string {
  const acts = events.filter((event) => event.kind === "edit" || (event.kind === "shell" && !onlyReads(event.command)));
  return [...acts, ...filterEntries("report", entries)].reduce((latest, { at }) => (at > latest ? at : latest), "");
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
  return {
    ...row,
    state: "unknown",
    found: "Not recorded for this moment",
    source: NOT_RECORDED,
    diagnostics: [],
    data: {},
  };
}
