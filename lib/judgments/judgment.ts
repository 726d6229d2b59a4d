import * as z from "zod";
import { flag } from "@/lib/evidence/contract";
import { evidenceRowSchema } from "@/lib/evidence/evidence";
import { actorSchema } from "@/lib/seats/actor-schema";

export const JUDGMENT_ACTIONS = ["block", "release", "accept"] as const;
export type JudgmentAction = (typeof JUDGMENT_ACTIONS)[number];

export type Acceptance = "unjudged" | "blocked" | "escalated" | "released" | "accepted" | "void";

/** What an agent says of its work. Never proof. */
export const claimSchema = z.object({
  by: z.string(),
  text: z.string(),
  kind: z.enum(["report", "subagent_end", "turn_end"]),
  at: z.string(),
});
export type Claim = z.output<typeof claimSchema>;

/** The `holdpoint:` block of a REVIEW, and its copy in the ledger. */
export const judgmentRecordSchema = z.object({
  version: z.coerce.number().pipe(z.literal(1)),
  action: z.enum(JUDGMENT_ACTIONS),
  /** The task's file name. */
  task: z.string(),
  at: z.string(),
  by: actorSchema,
  reason: z.string(),
  /** Where the task stood when it was judged. */
  stage: z.string(),
  override: flag,
  own_work: flag,
  claim: claimSchema.optional(),
  /** The reports that existed then, by file name. */
  reports: z.array(z.string()),
  rows: z.array(evidenceRowSchema),
  evidence_digest: z.string(),
  /** The digest of the task's previous judgment. */
  previous: z.string().optional(),
});
export type JudgmentRecord = z.output<typeof judgmentRecordSchema>;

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
