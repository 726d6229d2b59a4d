import type { JudgmentRecord } from "./record";

export const JUDGMENT_ACTIONS = ["block", "release", "accept"] as const;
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
  /** `other` is a review by another tool or by hand. */
  judge: "person" | "agent" | "other";
  action: JudgmentAction | null;
  /** FCoP's word for it. */
  decision: string;
  reason: string;
  /** Only a judgment that the ledger witnessed opens a gate. */
  integrity: "witnessed" | "unwitnessed" | "edited" | "deleted";
  humanApproval: { approver: string; decision: string } | null;
  record: JudgmentRecord | null;
}

/** FCoP's word for each action. */
export const DECISIONS: Record<JudgmentAction, string> = {
  block: "needs_changes",
  release: "approved",
  accept: "approved",
};

export const PAST_TENSE: Record<JudgmentAction, string> = { block: "Blocked", release: "Released", accept: "Accepted" };
