import * as z from "zod";
import type { Reading } from "@/lib/activity/action";
import { returning, textField } from "./define";

export interface Classified extends Reading {
  /** How the edits to the settings that ADMIN has yet to accept would change the answer. */
  onceAccepted?: Pick<Reading, "colour" | "rule" | "why">;
}

export const policyCommands = {
  classify: returning<Classified>()({
    summary: "Show the colour of a shell line, and the rule that gives it. Nothing is run",
    example: "holdpoint classify 'npm test && git push'",
    access: "anyone",
    writes: false,
    positional: ["line"],
    input: z.strictObject({
      line: textField.trim().min(1).describe("a shell line, in quotes"),
      as: z
        .enum(["shell", "tool", "read", "write"])
        .default("shell")
        .describe("take it as a tool's name, or as a path that is read or written"),
    }),
  }),
};
