import * as z from "zod";
import { contractSchema } from "@/lib/evidence/contract";
import { STAGES } from "@/lib/fcop/envelope";
import { judgmentRecordSchema } from "@/lib/judgments/record";
import { actorSchema } from "@/lib/seats/actor-schema";

export const LEDGER_VERSION = 1;

/** Git's clock counts whole seconds. The commits that were newest at a moment settle the ties. */
const tips = z.array(z.string());
const moment = z.object({ at: z.string(), tips });
export type Moment = z.output<typeof moment>;

const task = z.string();

const fact = z.discriminatedUnion("type", [
  z.object({ type: z.literal("settings"), text: z.string() }),
  z.object({ type: z.literal("seat_assigned"), seat: z.string(), agent: z.string() }),
  z.object({ type: z.literal("seat_vacated"), seat: z.string(), agent: z.string() }),
  z.object({ type: z.literal("task_created"), task, contract: contractSchema.nullable(), tips }),
  z.object({
    type: z.literal("task_claimed"),
    task,
    worktree: z.string(),
    tips,
    /** The commit after which the work began, for a late claim. */
    since: z.string().optional(),
    /** For a hand-written task, what `task_created` would have said. */
    found: z.object({ contract: contractSchema.nullable(), created: moment }).optional(),
    /** Hashes of the do-not-touch files that git cannot vouch for: edited already, or with no git at all. */
    baseline: z.record(z.string(), z.string().nullable()),
  }),
  z.object({ type: z.literal("task_archived"), task }),
  z.object({
    type: z.literal("report"),
    task,
    report: z.string(),
    status: z.string(),
    worktree: z.string(),
    /** The task's own commits then. They stay its own when their worktree and its reflog are gone. */
    commits: z.array(z.string()),
  }),
  z.object({
    type: z.literal("judgment"),
    task,
    review: z.string(),
    digest: z.string(),
    moves: z.array(z.enum(STAGES)),
    record: judgmentRecordSchema,
    tips,
  }),
]);

const stamp = z.object({ v: z.literal(LEDGER_VERSION), id: z.string(), at: z.string(), by: actorSchema });

export const ledgerEntrySchema = z.intersection(stamp, fact);

export type Stamp = z.output<typeof stamp>;
export type LedgerFact = z.output<typeof fact>;
export type LedgerEntry = z.output<typeof ledgerEntrySchema>;
export type EntryOf<Type extends LedgerEntry["type"]> = Extract<LedgerEntry, { type: Type }>;

export function entriesOf<Type extends LedgerEntry["type"]>(
  type: Type,
  entries: readonly LedgerEntry[],
): EntryOf<Type>[] {
  return entries.filter((entry): entry is EntryOf<Type> => entry.type === type);
}
