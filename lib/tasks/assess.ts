import type { Change } from "@/lib/evidence/change/change";
import type { Work } from "@/lib/evidence/change/work";
import type { Checks } from "@/lib/evidence/checks/run";
import { summarizeChecks } from "@/lib/evidence/checks/summary";
import { evaluate, type Evaluation } from "@/lib/evidence/evaluate";
import { type Evidence, toEvidence } from "@/lib/evidence/evidence";
import { changedSinceJudgment } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import { verificationRow } from "@/lib/evidence/rows/verification";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { getAcceptance, latestClaim } from "./acceptance";
import { contractRow } from "./contract-row";
import { reportRow } from "./report-row";
import { stageRow } from "./stage-row";
import { needsCommit, taskChange } from "./task-change";
import { subjectTask, type TaskFacts } from "./task-facts";

export interface Assessment {
  evidence: Evidence;
  /** As they stand today, even where acceptance froze the evidence. */
  rowsNow: EvidenceRow[];
  checks: Checks;
  work: Work;
}

/** For a task none of whose rows looks at git or the disk. */
export const NO_WORK: Work = { kind: "unreadable", why: "Git and the disk were not read" };

/** Whether any row looks at git or the disk. */
export function needsWork(taskFacts: TaskFacts): boolean {
  return subjectTask(taskFacts).contract !== null || needsCommit(taskFacts);
}

/** A task's evidence: the rows about its file and its report, then those of the change that it delivers. */
export function assessTask(taskFacts: TaskFacts, work: Work): Assessment {
  const change = taskChange(subjectTask(taskFacts), work);
  const { rows, notices, checks, findings } = (taskFacts.original ? evaluateVerification : evaluateTask)(
    taskFacts,
    change,
  );
  const { acceptance, verdict } = getAcceptance(taskFacts);
  const { id } = taskFacts.task;
  const evidence =
    acceptance === "accepted" && verdict
      ? { ...asAccepted(id, verdict, rows), findings }
      : toEvidence(id, rows, notices, {
          findings,
          isClaimed: isClaimed(taskFacts),
        });
  return { evidence, rowsNow: rows, checks, work };
}

/** Somebody has said that it is done, now or before a judgment. */
export function isClaimed(taskFacts: TaskFacts): boolean {
  return latestClaim(taskFacts) !== null || taskFacts.judgments.length > 0;
}

function evaluateTask(taskFacts: TaskFacts, change: Change): Evaluation {
  const { task, contract, fileDigest } = taskFacts;
  const hasContract = fileDigest && (contract ?? task.contract);
  const own = [stageRow(taskFacts), ...(hasContract ? [contractRow(taskFacts)] : []), reportRow(taskFacts)];
  const evaluation = evaluate(change);
  return { ...evaluation, rows: [...own, ...evaluation.rows] };
}

function evaluateVerification(taskFacts: TaskFacts, verified: Change): Evaluation {
  const checks = summarizeChecks(verified);
  return { rows: [reportRow(taskFacts), verificationRow(verified, checks)], notices: [], checks, findings: [] };
}

function asAccepted(id: string, { rows, evidence_digest: digest }: JudgmentRecord, now: EvidenceRow[]): Evidence {
  const notices = changedSinceJudgment(rows, now).map(({ fact, after }) => ({
    code: "changed_since_acceptance",
    text: `Since acceptance, ${fact} is ${after?.state}: ${after?.found}`,
  }));
  return { ...toEvidence(id, rows, notices), digest, frozen: true };
}
