import * as z from "zod";

/** `draft` is where it lay, and `to` is where it is now. Neither fact holds any of its text. */
const moved = { draft: z.string(), to: z.string() };

export const triageFacts = [
  z.object({ type: z.literal("draft_filed"), ...moved, digest: z.string() }),
  z.object({ type: z.literal("draft_rejected"), ...moved, reason: z.string() }),
] as const;
