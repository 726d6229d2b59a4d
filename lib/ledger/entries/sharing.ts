import * as z from "zod";

/** A `name` is a bare word that is neither on disk nor in `resources`. It holds whichever of the two it becomes. */
const LEASE_KINDS = ["path", "resource", "name"] as const;
export type LeaseKind = (typeof LEASE_KINDS)[number];

export const leaseFacts = [
  /** Taking one's own lease again changes only its note. */
  z.object({ type: z.literal("lease_taken"), name: z.string(), kind: z.enum(LEASE_KINDS), note: z.string() }),
  z.object({ type: z.literal("lease_dropped"), name: z.string(), holder: z.string() }),
  z.object({ type: z.literal("number_claimed"), counter: z.string(), number: z.number(), note: z.string() }),
] as const;

/** Handoffs go by id here. A topic would outlive a denylist that comes to forbid it. */
export const handoffFacts = [
  z.object({
    type: z.literal("handoff_sent"),
    handoff: z.string(),
    thread: z.string(),
    to: z.string(),
    /** Of the text as it was filed. */
    digest: z.string(),
  }),
  z.object({ type: z.literal("handoff_read"), handoffs: z.array(z.string()) }),
  z.object({ type: z.literal("handoff_closed"), thread: z.string() }),
] as const;

/** `draft` is where it lay, and `to` is where it is now. Neither fact holds any of its text. */
const moved = { draft: z.string(), to: z.string() };

export const triageFacts = [
  z.object({ type: z.literal("draft_filed"), ...moved, digest: z.string() }),
  z.object({ type: z.literal("draft_rejected"), ...moved, reason: z.string() }),
] as const;
