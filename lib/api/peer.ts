import * as z from "zod";
import type { RefusalData } from "@/lib/base/refusal";
import type { StateChange, WorkspaceState } from "@/lib/views/state";

const id = z.string().regex(/^[\w-]{1,64}$/);
const seq = z.int().nonnegative();
const records = z.array(z.looseObject({}));

// The outline of a workspace is checked. Its details are those of a server of the same version.
const info = z.looseObject({ name: z.string(), root: z.string(), readOnly: z.string().nullable() });
const card = z.looseObject({ path: z.string(), name: z.string(), stage: z.string() });
const events = z.array(z.looseObject({ at: z.string(), kind: z.string() }));
const seats = z.looseObject({ seats: records, unbound: z.array(z.unknown()), conflicts: records, requests: records });
const openItems = z.looseObject({
  issues: records,
  approvals: records,
  overrides: records,
  arrivals: z.object({ handoffs: records, drafts: records, faults: records }),
  dismissed: z.array(z.string()),
});

const state = z.looseObject({
  info,
  tasks: z.array(card),
  revisions: z.object({ cards: seq, steps: seq }),
  seats,
  problems: records,
  openItems,
  sharedFiles: z.string(),
  activity: events,
});

const CHANGES: Record<StateChange["type"], z.ZodType> = {
  info: z.object({ info }),
  task: z.object({ task: card }),
  task_removed: z.object({ path: z.string() }),
  seats: z.object({ seats }),
  problems: z.object({ problems: records }),
  openItems: z.object({ openItems }),
  shared_files: z.object({ revision: z.string() }),
  events_cleared: z.object({}),
  events: z.object({ events }),
};

const change = z
  .looseObject({ type: z.enum(Object.keys(CHANGES) as StateChange["type"][]) })
  .refine((given) => CHANGES[given.type].safeParse(given).success);

/** Passes a value on as it came, once it has the outline. */
function outlined<Type>(outline: z.ZodType): z.ZodType<Type> {
  return z.custom<Type>((value) => outline.safeParse(value).success);
}

const refusal = outlined<RefusalData>(z.object({ code: z.string(), message: z.string() }));

/** What servers say to each other. Workspaces go by the ids that their own server gives them. */
export const peerMessageSchema = z.discriminatedUnion("type", [
  /** The heartbeat. It says enough for any lost message to be noticed. */
  z.object({
    type: z.literal("here"),
    machine: z.object({ key: id, name: z.string().min(1).max(255) }),
    clock: z.number(),
    workspaces: z.array(z.object({ workspace: id, seq, writable: z.boolean() })),
    /** The calls that it is running for others, and those whose answers it waits for. */
    running: z.array(id),
    awaiting: z.array(id),
  }),
  z.object({ type: z.literal("bye") }),
  z.object({ type: z.literal("resync"), workspace: id }),
  z.object({ type: z.literal("snapshot"), workspace: id, seq, state: outlined<WorkspaceState>(state) }),
  z.object({ type: z.literal("changes"), workspace: id, seq, changes: z.array(outlined<StateChange>(change)) }),
  z.object({
    type: z.literal("call"),
    id,
    workspace: id,
    command: z.string(),
    input: z.unknown().default({}),
    /** Why the caller may not write, if so. */
    readOnly: z.string().min(1).nullable(),
    /** The last moment to start it, by the receiver's clock. */
    deadline: z.number(),
  }),
  z.object({ type: z.literal("cancel"), id }),
  z.object({ type: z.literal("progress"), id, text: z.string() }),
  z.object({
    type: z.literal("answer"),
    id,
    reply: z.union([
      z.object({ ok: z.literal(true), result: z.unknown().default(null) }),
      z.object({ ok: z.literal(false), error: refusal }),
    ]),
  }),
]);

export type PeerMessage = z.output<typeof peerMessageSchema>;
export type PeerMessageOf<Type extends PeerMessage["type"]> = Extract<PeerMessage, { type: Type }>;

/** Sends to one server, or to all. Nothing is queued, and nothing says whether it arrived. */
export type Send = (message: PeerMessage, to?: string) => void;
