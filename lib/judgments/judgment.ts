import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { JudgmentRecord, JudgmentAction } from "@/lib/fcop/judgment-record";

/** A REVIEW as people see it: one of ours, or another tool's. */
export interface Judgment {
  /** The REVIEW's file name. */
  id: string;
  path: string | null;
  task: { id: string; name: string; title: string } | null;
  at: string;
  /** The judge's seat, or the reviewer that a foreign file names. */
  by: string;
  /** `automatic` is another runtime's verdict; `other` is a review by hand or by another tool, in a seat's name. */
  judge: "person" | "agent" | "automatic" | "other";
  action: JudgmentAction | null;
  /** FCoP's word for it. */
  decision: string;
  reason: string;
  /** Only a judgment that the ledger witnessed opens a gate. */
  integrity: "witnessed" | "unwitnessed" | "edited" | "deleted";
  humanApproval: { approver: string; decision: string } | null;
  record: JudgmentRecord | null;
  /** Asked for with `compare`: today's rows, and the facts that differ other than by the task's own progress. */
  now?: { rows: EvidenceRow[]; changed: string[] };
}

/** FCoP's word for each action. */
export const DECISIONS: Record<JudgmentAction, string> = {
  block: "needs_changes",
  release: "approved",
  accept: "approved",
  escalate: "needs_human",
  amend: "abstained",
  reassign: "abstained",
  cancel: "rejected",
  reopen: "needs_changes",
};

export const PAST_TENSE: Record<JudgmentAction, string> = {
  block: "Blocked",
  release: "Released",
  accept: "Accepted",
  escalate: "Escalated",
  amend: "Amended",
  reassign: "Reassigned",
  cancel: "Cancelled",
  reopen: "Reopened",
};
