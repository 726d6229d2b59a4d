import * as z from "zod";
import type { Judgment } from "@/lib/judgments/judgment";
import type { Task } from "@/lib/workspace/views";
import { returning, taskField, textField } from "./define";

export interface Judged {
  judgment: Judgment;
  task: Task;
}

const verdict = {
  access: "judge",
  writes: true,
  input: z.strictObject({
    task: taskField,
    message: textField.trim().default("").describe("your reason"),
    override: z.boolean().default(false).describe("go ahead on incomplete evidence; needs a reason"),
    seen: z.string().max(64).optional().describe("the digest of the evidence that you saw"),
  }),
  positional: ["task"],
} as const;

export const judgmentCommands = {
  block: returning<Judged>()({
    ...verdict,
    summary: "Hold a task. The same task goes on, and its author is told what is missing",
    example: `holdpoint block 19 -m "No commit and no test result"`,
  }),
  release: returning<Judged>()({
    ...verdict,
    summary: "Let a task go on to review",
    example: "holdpoint release 19",
  }),
  accept: returning<Judged>()({
    ...verdict,
    summary: "Accept a task's work, and move it to done",
    example: "holdpoint accept 19",
  }),
  judgments: returning<Judgment[]>()({
    summary: "List who decided what and why, oldest first",
    example: "holdpoint judgments 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField.optional() }),
    positional: ["task"],
  }),
};
