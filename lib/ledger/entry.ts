import * as z from "zod";
import { isFields } from "@/lib/base/fields";
import { contractSchema } from "@/lib/evidence/change/contract";
import { proofSchema } from "@/lib/evidence/change/proof";
import { STAGES } from "@/lib/fcop/envelope";
import { judgmentRecordSchema, actorSchema } from "@/lib/fcop/judgment-record";
import { approvalFacts } from "./entries/approvals";
import { landingFacts } from "./entries/landing";
import { handoffFacts, leaseFacts, triageFacts } from "./entries/sharing";
import { teamFacts } from "./entries/team";

export const LEDGER_VERSION = 1;

/** Git's clock counts whole seconds. The commits that were newest at a moment settle the ties. */
const tips = z.array(z.string());
const moment = z.object({ at: z.string(), tips });
export type Moment = z.output<typeof moment>;

const task = z.string();
const taskText = z.object({ title: z.string(), body: z.string() });
const terms = { contract: contractSchema.nullable(), after: z.array(task).default([]) };

const exit = z.union([
  z.object({ kind: z.literal("code"), code: z.number() }),
  z.object({ kind: z.enum(["failed", "running", "killed", "not_run", "unknown"]) }),
]);

const testCounts = z.object({
  total: z.number(),
  passed: z.number(),
  failed: z.number(),
  skipped: z.number(),
  failing: z.array(z.string()),
});

const fact = z.discriminatedUnion("type", [
  z.object({ type: z.literal("settings"), text: z.string() }),
  z.object({
    type: z.literal("connection"),
    tool: z.string(),
    connected: z.boolean(),
    worktree: z.string(),
    /** Each file's hash as it was left, null for a removed one. */
    written: z.record(z.string(), z.string().nullable()),
    /** The files that were there but held nothing, which `disconnect` must not take for ours. */
    foundBlank: z.array(z.string()),
  }),
  z.object({ type: z.literal("seat_assigned"), seat: z.string(), agent: z.string() }),
  z.object({ type: z.literal("seat_vacated"), seat: z.string(), agent: z.string() }),
  z.object({ type: z.literal("seat_declared"), seat: z.string(), agent: z.string() }),
  z.object({
    type: z.literal("conflict_ended"),
    seat: z.string(),
    agent: z.string(),
    ending: z.enum(["retracted", "handed_over", "given_another_seat", "dismissed"]),
  }),
  /** Another id of the same agent: a conversation's. With `seat`, ADMIN let it continue there. */
  z.object({ type: z.literal("alias"), alias: z.string(), agent: z.string(), seat: z.string().optional() }),
  z.object({
    type: z.literal("agent_started"),
    agent: z.string(),
    tool: z.string().nullable(),
    process: z.string().nullable(),
    /** Where `process` can be looked up. It is given only if the agent ends with that process. */
    space: z.string().optional(),
    transcript: z.string().nullable(),
  }),
  z.object({
    type: z.literal("request"),
    request: z.string(),
    command: z.string(),
    input: z.unknown(),
    line: z.string(),
  }),
  z.object({ type: z.literal("request_answered"), request: z.string(), line: z.string(), approved: z.boolean() }),
  /** ADMIN took a line off Needs you. */
  z.object({ type: z.literal("need_dismissed"), need: z.string(), text: z.string() }),
  z.object({
    type: z.literal("pushed_back"),
    task,
    about: z.enum(["block", "evidence"]),
    facts: z.string().optional(),
  }),
  /** An author was told of its task's latest judgment. */
  z.object({ type: z.literal("told"), task }),
  z.object({
    type: z.literal("task_created"),
    task,
    ...terms,
    verifies: task.optional(),
    /** For a task that nobody wrote. */
    origin: z.enum(["session", "branch"]).optional(),
    /** For an adopted branch: its name, and the moment before its first commit. */
    adopted: z.object({ branch: z.string(), began: moment }).optional(),
    /** As it was sent. Replay shows this until the file's last change. */
    text: taskText.optional(),
    /** The id under which its creation may be asked for again. */
    operation: z.string().optional(),
    tips,
  }),
  z.object({
    type: z.literal("task_claimed"),
    task,
    worktree: z.string(),
    tips,
    /** The commit after which the work began, for a late claim. */
    since: z.string().optional(),
    /** When the work began, if the claim was made for the agent after that. */
    began: z.string().optional(),
    /** For a hand-written task, what `task_created` would have said. */
    found: z.object({ ...terms, created: moment }).optional(),
    text: taskText.optional(),
    /** Hashes of the do-not-touch files that git cannot vouch for: edited already, or with no git at all. */
    baseline: z.record(z.string(), z.string().nullable()),
  }),
  /** What a session's task held at the end of a turn. */
  z.object({
    type: z.literal("delivery"),
    task,
    worktree: z.string(),
    /** A snapshot in `.holdpoint/objects`. Its parent is the same, less the task's own changes. */
    commit: z.string(),
    /** Files that changed meanwhile, and of which it cannot be told who changed them. */
    unattributed: z.array(z.string()),
  }),
  /** The agent no longer works on its session's task, which stays as it is. */
  z.object({
    type: z.literal("task_left"),
    task,
    /** When the turn began that is already about something else. */
    ended: z.string().optional(),
    /** What became of work that needs nobody any more. The task counts as past until its next entry. */
    retired: z.enum(["landed", "reverted", "discarded"]).optional(),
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
    /** It offers just what a judge had blocked, so the block stands. */
    repeats: z.boolean().optional(),
    /** Set on a verification task's done report, the only one that moves anything. */
    submits: z.boolean().optional(),
    /** The tests that are said to meet each criterion, by its number. */
    proves: z.record(z.string(), z.array(z.string())).optional(),
  }),
  z.object({
    type: z.literal("check"),
    task,
    /** Names the file that holds its output. */
    run: z.string(),
    name: z.string(),
    command: z.string(),
    cwd: z.string(),
    exit,
    result: z.enum(["passed", "failed", "unknown"]),
    why: z.string().nullable(),
    durationMs: z.number(),
    tests: testCounts.nullable(),
    /** Digests of the content that it counts for. */
    contents: z.array(z.string()),
    /** The commit that was checked out, for a fresh run. */
    commit: z.string().nullable(),
  }),
  z.object({ type: z.literal("proof"), task, ...proofSchema.shape }),
  z.object({ type: z.literal("verification_closed"), task, outcome: z.enum(["accepted", "void"]) }),
  z.object({
    type: z.literal("judgment"),
    task,
    review: z.string(),
    digest: z.string(),
    moves: z.array(z.enum(STAGES)),
    /** The verification task that it sent. */
    verification: task.optional(),
    record: judgmentRecordSchema,
    tips,
  }),
  ...landingFacts,
  ...approvalFacts,
  ...leaseFacts,
  ...handoffFacts,
  ...triageFacts,
  ...teamFacts,
]);

const stamp = z.object({ v: z.literal(LEDGER_VERSION), id: z.string(), at: z.string(), by: actorSchema });

export const ledgerEntrySchema = z.intersection(stamp, fact);

export type Stamp = z.output<typeof stamp>;
export type LedgerFact = z.output<typeof fact>;
export type LedgerEntry = z.output<typeof ledgerEntrySchema>;
export type EntryOf<Type extends LedgerEntry["type"]> = Extract<LedgerEntry, { type: Type }>;

/** Zod's two faster ways each take as long to set up as parsing this many lines does. */
const WORTH_GENERATING = 500;
const WORTH_COMPILING = 5000;

/** Reads lines as `ledgerEntrySchema` does, without its deep merge of the two halves. */
export function entryParser(): (line: unknown) => LedgerEntry | null {
  let facts = fact;
  let count = 0;
  return (line) => {
    if (++count === WORTH_COMPILING) facts = z.compile(fact);
    const options = { jitless: count < WORTH_GENERATING };
    const stamped = stamp.safeParse(line, options).data;
    const stated = facts.safeParse(line, options).data;
    return stamped && stated ? Object.assign(stamped, stated) : null;
  };
}

/**
 * Whether a line that cannot be read is a later release's, rather than damaged. The ledger grows without a new version:
 * a new optional field is passed over, and a new kind of entry, term of a contract or action is known by being unknown.
 */
export function isFromNewerRelease(line: unknown): boolean {
  if (isFields(line) && Number(line.v) > LEDGER_VERSION) return true;
  if (!stamp.safeParse(line).success || !isFields(line) || typeof line.type !== "string") return false;
  const isNovelty = ({ code, path }: z.core.$ZodIssue): boolean =>
    code === "unrecognized_keys" || code === "invalid_value" || path.join() === "type";
  return fact.safeParse(line).error?.issues.every(isNovelty) ?? false;
}

export function filterEntries<Type extends LedgerEntry["type"]>(
  type: Type,
  entries: readonly LedgerEntry[],
): EntryOf<Type>[] {
  return entries.filter((entry): entry is EntryOf<Type> => entry.type === type);
}
