import * as z from "zod";
import type { Actor } from "@/lib/base/actor";
import { flag } from "@/lib/base/schemas";
import { contractSchema } from "@/lib/evidence/change/contract";
import { storedRowSchema } from "@/lib/evidence/rows/stored";
import { lineCommentSchema } from "./line-comment";

/** The three that answer a claim. */
export const DECIDING_ACTIONS = ["block", "release", "accept"] as const;
export type Decision = (typeof DECIDING_ACTIONS)[number];

export const JUDGMENT_ACTIONS = [...DECIDING_ACTIONS, "escalate", "amend", "reassign", "cancel", "reopen"] as const;
export type JudgmentAction = (typeof JUDGMENT_ACTIONS)[number];

/** What an agent says of its work. Never proof. */
export interface Claim {
  by: string;
  text: string;
  kind: "report" | "subagent_end" | "turn_end";
  at: string;
}

export const actorSchema = z.object({
  agent: z.string(),
  seat: z.string(),
  channel: z.enum(["cli", "dashboard", "mcp"]),
}) satisfies z.ZodType<Actor>;

const claimSchema = z.object({
  by: z.string(),
  text: z.string(),
  kind: z.enum(["report", "subagent_end", "turn_end"]),
  at: z.string(),
}) satisfies z.ZodType<Claim>;

export const RECORD_VERSION = 1;

/** The `holdpoint:` block of a REVIEW, and its copy in the ledger. */
export const judgmentRecordSchema = z.object({
  version: z.coerce.number().pipe(z.literal(RECORD_VERSION)),
  action: z.enum(JUDGMENT_ACTIONS),
  /** The task's file name. */
  task: z.string(),
  at: z.string(),
  by: actorSchema,
  reason: z.string(),
  comments: z.array(lineCommentSchema).optional(),
  /** Where the task stood when it was judged. */
  stage: z.string(),
  override: flag,
  own_work: flag,
  claim: claimSchema.optional(),
  /** The reports that existed then, by file name. */
  reports: z.array(z.string()),
  /** The commit or snapshot that was judged. */
  delivered: z.string().optional(),
  rows: z.array(storedRowSchema),
  evidence_digest: z.string(),
  /** The keys of the questions that it answered. */
  allowed: z.array(z.string()).optional(),
  /** An amendment: the terms from now on, the contract that the file then held, and the script changes allowed. */
  terms: z
    .object({
      contract: contractSchema,
      after: z.array(z.string()),
      file_digest: z.string(),
      acknowledged: z.array(z.string()),
    })
    .optional(),
  /** A reassignment: the new seat. */
  to: z.string().optional(),
  /** The digest of the task's previous judgment. */
  previous: z.string().optional(),
});
export type JudgmentRecord = z.output<typeof judgmentRecordSchema>;
