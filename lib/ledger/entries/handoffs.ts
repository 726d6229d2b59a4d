import * as z from "zod";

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
