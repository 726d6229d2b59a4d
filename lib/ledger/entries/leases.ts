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
