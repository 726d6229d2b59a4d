import * as z from "zod";
import { checkName, pathPattern } from "@/lib/base/schemas";
import type { Judgment } from "@/lib/judgments/judgment";
import type { Task } from "@/lib/views/tasks/views";
import { returning, seatField, taskField, textField } from "./define";

export interface Judged {
  judgment: Judgment;
  task: Task;
  /** The verification task that this judgment sent. */
  verification: Task | null;
}

const reasoned = { task: taskField, message: textField.trim().default("").describe("your reason") };

const verdict = {
  access: "judge",
  writes: true,
  input: z.strictObject({
    ...reasoned,
    override: z.boolean().default(false).describe("go ahead on incomplete evidence; needs a reason"),
    seen: z.string().max(4000).optional().describe("the digest of the evidence that you saw"),
  }),
  positional: ["task"],
} as const;

const remedy = { access: "judge", writes: true, input: z.strictObject(reasoned), positional: ["task"] } as const;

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
  escalate: returning<Judged>()({
    ...verdict,
    summary: "Hand the decision on a task to ADMIN",
    example: `holdpoint escalate 19 -m "It needs a schema change"`,
  }),
  "task amend": returning<Judged>()({
    ...remedy,
    summary: "Change a task's contract, verifier or dependencies, and allow its changes to a check's script",
    example: `holdpoint task amend 19 --file src/watch.ts -m "The module was renamed"`,
    input: z.strictObject({
      ...reasoned,
      file: z.array(pathPattern).optional().describe("a required path, in place of the old ones"),
      untouched: z.array(pathPattern).optional().describe("a do-not-touch path, in place of the old ones"),
      check: z.array(checkName).optional().describe("a check, in place of the old ones"),
      after: z.array(taskField).optional().describe("a task to wait for, in place of the old ones"),
      verifyBy: seatField.optional().describe("the seat that verifies"),
      requireCommit: z.boolean().default(false).describe("require a commit"),
      noCommit: z.boolean().default(false).describe("require no commit"),
      noChecks: z.boolean().default(false).describe("require no check"),
      clear: z
        .array(z.enum(["files", "untouched", "after", "verifier"]))
        .default([])
        .describe("drop files, untouched, after or verifier"),
      fromFile: z.boolean().default(false).describe("start from the contract as it now stands in the task's file"),
    }),
  }),
  "task reassign": returning<Judged>()({
    ...remedy,
    summary: "Address a task to another seat",
    example: `holdpoint task reassign 19 --to OPS -m "It is a deployment matter"`,
    input: z.strictObject({ ...reasoned, to: seatField.describe("the seat that should do it") }),
  }),
  "task cancel": returning<Judged>()({
    ...remedy,
    summary: "Make a task void. Its file stays, and it leaves the board",
    example: `holdpoint task cancel 19 -m "No longer needed"`,
  }),
  "task reopen": returning<Judged>()({
    ...remedy,
    summary: "Take a done or cancelled task up again",
    example: `holdpoint task reopen 19 -m "It fails on an empty queue"`,
  }),
  judgments: returning<Judgment[]>()({
    summary: "List who decided what and why, oldest first",
    example: "holdpoint judgments 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField.optional(),
      compare: z.boolean().default(false).describe("add today's facts beside those that the judge saw"),
      limit: z.int().positive().optional().describe("only the latest so many"),
    }),
    positional: ["task"],
  }),
};
