import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { MOVE_TOOLS, type Stage } from "@/lib/fcop/envelope";
import type { RecoveryClass } from "@/lib/fcop/version4";
import { canonicalDigest, timestamp } from "./canonical";

/** An envelope as evidence: its id, and the SHA-256 of its file. */
export interface Cited {
  id: string;
  digest: string;
}

/** One of the transitions T2 to T7, whose gate has been passed. */
export interface Move {
  to: Stage;
  by: string;
  at: Date;
  /** The attempt that is current after the move: a new one on the way into active. */
  attempt: string;
  /** In the event's order: the REPORT and then the REVIEW, or for a family the REVIEW and then the heads. */
  evidence: readonly Cited[];
  /** T4 to T7. Its `attempt` is the one that is current before the move. */
  authorization?: Cited & { profile: string; attempt: string };
  familyDigest?: string;
}

const taskFile = z.string().regex(/^fcop\/_lifecycle\/[a-z]+\/TASK-[\w.-]+\.md$/);

/** What recovery reads of a receipt. The other keys are carried along. */
export const receiptSchema = z.looseObject({
  operation_id: z.string().regex(/^urn:uuid:[\da-f-]{36}$/),
  workspace_id: z.string(),
  task_id: z.string(),
  source_path: taskFile,
  target_path: taskFile,
  source_digest: z.string(),
  target_digest: z.string(),
  evidence_ref: z.array(z.string().regex(/^[\w.-]+$/)),
  evidence_digest: z.array(z.string()),
  transition: z.record(z.string(), z.unknown()),
  stage: z.enum(["PREPARED", "TARGET_DURABLE", "COMMITTED"]),
});
export type Receipt = z.output<typeof receiptSchema>;

export function taskPath(stage: string, id: string): string {
  return `fcop/_lifecycle/${stage}/${id}.md`;
}

export function receiptPath({ operation_id }: Receipt): string {
  return `fcop/operations/transition-${operation_id.replace(/^urn:uuid:|-/g, "")}.json`;
}

/** What a move adds to the task's `transitions`, with the keys in the reference's order. */
export function transitionEvent(from: string, move: Move): Record<string, unknown> {
  const { to, by, at, attempt, evidence, authorization, familyDigest } = move;
  const tool = MOVE_TOOLS[`${from}>${to}`];
  if (!tool) throw new Refusal("wrong_stage", `FCoP 4 has no move from ${from} to ${to}.`, "INVALID_TRANSITION");
  if (!authorization && (from === "review" || from === "done")) {
    throw new Refusal("not_judge", `Leaving ${from} takes a judgment by ADMIN or the PM.`, "AUTHORIZATION_REQUIRED");
  }
  return {
    at: timestamp(at),
    ...((to === "active" || to === "archive") && { attempt_id: attempt }),
    ...(authorization && { authorization_digest: authorization.digest, authorization_ref: authorization.id }),
    by,
    ...(from !== "inbox" && {
      evidence_digest: evidence.map(({ digest }) => digest),
      evidence_ref: evidence.map(({ id }) => id),
    }),
    from,
    to,
    tool,
    ...(familyDigest && { family_digest: familyDigest }),
  };
}

type Operation = Record<
  "operation_id" | "workspace_id" | "task_id" | "from_stage" | "source_digest" | "target_digest",
  string
>;

export function buildReceipt(operation: Operation, move: Move): Receipt {
  const { workspace_id, task_id, from_stage } = operation;
  const { to, attempt, evidence, authorization, familyDigest = null } = move;
  const transition = transitionEvent(from_stage, move);
  const cited = (type: string): string | null => evidence.find(({ id }) => id.startsWith(type))?.id ?? null;
  const request = {
    workspace_id,
    task_id,
    from_stage,
    to_stage: to,
    tool: transition.tool,
    actor: move.by,
    report_ref: to === "archive" ? null : cited("REPORT"),
    ...(authorization && {
      review_ref: cited("REVIEW"),
      authorization_ref: authorization.id,
      family_digest: familyDigest,
      profile_ref: authorization.profile,
    }),
  };
  return {
    ...operation,
    ...request,
    contract: "fcop-lifecycle-receipt-v1",
    version: 1,
    operation_kind: "lifecycle_transition",
    source_path: taskPath(from_stage, task_id),
    target_path: taskPath(to, task_id),
    normalized_transition_digest: canonicalDigest({ contract: "fcop-lifecycle-transition-request-v1", ...request }),
    evidence_ref: evidence.map(({ id }) => id),
    evidence_digest: evidence.map(({ digest }) => digest),
    attempt_id: attempt,
    transition,
    stage: "PREPARED",
    ...(authorization && {
      authorization_digest: authorization.digest,
      request_profile_ref: authorization.profile,
      source_attempt_id: authorization.attempt,
      target_attempt_id: attempt,
    }),
  };
}

/** How far a move got, from the digests of its two files: null for one that is absent. */
export function classify(receipt: Receipt, source: string | null, target: string | null): RecoveryClass {
  const { stage, source_digest, target_digest } = receipt;
  if (source && target) {
    if (source !== source_digest || target !== target_digest) return "DIVERGENT_DUPLICATE";
    return stage === "TARGET_DURABLE" ? "RECOVERABLE_DUPLICATE" : "INDETERMINATE";
  }
  if (stage === "PREPARED") return source === source_digest ? "NOT_COMMITTED" : "INDETERMINATE";
  return target === target_digest ? "COMMITTED" : "INDETERMINATE";
}
