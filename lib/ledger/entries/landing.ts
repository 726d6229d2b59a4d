import * as z from "zod";

const about = { task: z.string(), into: z.string() };

export const landingFacts = [
  /** The checks have passed on `to`, and the branch is about to move there. Whoever finds this last finishes it. */
  z.object({ type: z.literal("landing_begun"), ...about, from: z.string(), to: z.string(), made: z.array(z.string()) }),
  z.object({
    type: z.literal("landing"),
    ...about,
    state: z.enum(["landed", "conflict", "failing", "not_landed"]),
    reason: z.string(),
    /** Where the branch stands after it landed. */
    to: z.string().nullable(),
  }),
] as const;
