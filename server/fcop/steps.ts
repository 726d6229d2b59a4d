import * as z from "zod";
import { pathPattern } from "@/lib/base/schemas";
import { receiptSchema } from "@/lib/fcop4/receipts";

export const createRecordSchema = z.looseObject({
  key: z.string().regex(/^[\da-f]{64}$/),
  task_id: z.string(),
  digest: z.string(),
});

/** T1: the task, and then the record that makes its create idempotent. */
const createStep = z.object({
  do: z.literal("create"),
  path: pathPattern,
  text: z.string(),
  record: createRecordSchema,
});
export type CreateStep = z.output<typeof createStep>;

/** T2 to T7. `text` is the task after the move, and `family` is its root's id. */
const transitionStep = z.object({
  do: z.literal("transition"),
  family: z.string(),
  receipt: receiptSchema,
  text: z.string(),
});
export type TransitionStep = z.output<typeof transitionStep>;

export const trailItem = z.looseObject({ at: z.string() });

/** A change to one file. Doing it twice is the same as doing it once. */
export const stepSchema = z.discriminatedUnion("do", [
  z.object({ do: z.literal("publish"), path: pathPattern, text: z.string() }),
  z.object({ do: z.literal("move"), from: pathPattern, to: pathPattern, transitions: z.array(trailItem) }),
  z.object({ do: z.literal("set"), path: pathPattern, fields: z.record(z.string(), z.string()) }),
  createStep,
  transitionStep,
]);
export type Step = z.output<typeof stepSchema>;
