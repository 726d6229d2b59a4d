import * as z from "zod";

/** `line` is the action as it may be shown, with its secrets masked. */
const about = { request: z.string(), line: z.string() };

export const approvalFacts = [
  z.object({
    type: z.literal("approval_requested"),
    ...about,
    /** Of the exact action and its folder. Matching reads this, and never `line`. */
    digest: z.string(),
    /** The mask covers a command as well as a secret. */
    hidesCode: z.boolean(),
    diff: z.string().nullable(),
    folder: z.string(),
    colour: z.enum(["red", "unknown"]),
    rule: z.string(),
    why: z.string(),
    /** The agent's own reason. */
    message: z.string().nullable(),
    /** For each remote that it pushes to, the last fetch that git had on record then. */
    fetches: z.array(z.object({ remote: z.string(), at: z.string().nullable() })),
    /** The `autonomy` rules that would allow it from now on. Empty where none can. */
    standing: z.array(z.record(z.string(), z.string())),
  }),
  z.object({ type: z.literal("approval_explained"), ...about, message: z.string() }),
  z.object({ type: z.literal("approval_granted"), ...about, expires: z.string(), always: z.boolean() }),
  z.object({ type: z.literal("approval_denied"), ...about, reason: z.string() }),
  z.object({ type: z.literal("approval_used"), ...about }),
  z.object({ type: z.literal("denial_heard"), ...about }),
] as const;
