import type { EvidenceRow } from "@/lib/evidence/evidence";
import type { JudgmentRecord } from "./record";

/** The three that answer a claim. */
export const VERDICTS = ["block", "release", "accept"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const JUDGMENT_ACTIONS = [...VERDICTS, "escalate", "amend", "reassign", "cancel", "reopen"] as const;
export type JudgmentAction = (typeof JUDGMENT_ACTIONS)[number];

export type Acceptance = "unjudged" | "blocked" | "escalated" | "released" | "accepted" | "void";

/** What an agent says of its work. Never proof. */
export interface Claim {
  by: string;
  text: string;
  kind: "report" | "subagent_end" | "turn_end";
  at: string;
}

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
