import * as z from "zod";
import type { StreamEvent } from "@/lib/activity/event";
import { checkName, pathPattern } from "@/lib/base/schemas";
import type { Evidence } from "@/lib/evidence/evidence";
import { type Closing, PRIORITIES, SEVERITIES } from "@/lib/fcop/envelope";
import type { Issue, Report, Task, TaskDetail } from "@/lib/views/tasks/views";
import { returning, seatField, taskField, textField, titleField } from "./define";

export interface IssueDetail extends Issue {
  closing: Closing | null;
}

const revision = z.string().trim().min(1).max(200).regex(/^[^-]/, "must be a commit or a range");

const taskTerms = {
  message: textField.default("").describe("what to do, in Markdown"),
  file: z.array(pathPattern).default([]).describe("a path or glob that the delivery must hold"),
  untouched: z.array(pathPattern).default([]).describe("a path or glob that must not change"),
  check: z.array(checkName).default([]).describe("a check that must pass, in place of the default ones"),
  verifyBy: seatField.optional().describe("the seat that runs the checks again after release"),
  after: z.array(taskField).default([]).describe("a task that must be accepted before this one is claimed"),
  priority: z.string().toUpperCase().pipe(z.enum(PRIORITIES)).default("P2").describe("P0 to P3"),
  parent: taskField.optional().describe("the task that this one is part of"),
  noCommit: z.boolean().default(false).describe("do not require a commit"),
  noChecks: z.boolean().default(false).describe("do not require any check"),
};

export const taskCommands = {
  "task new": returning<Task>()({
    summary: "Dispatch a task, with the contract that its evidence must meet",
    example: `holdpoint task new --to DEV --title "Add retries" --file src/retry.ts --untouched "src/db/**"`,
    access: "seated",
    writes: true,
    input: z.strictObject({
      to: seatField.describe("the seat that should do it"),
      title: titleField.describe("one line"),
      ...taskTerms,
      operationId: z
        .string()
        .regex(/^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$/, "must be up to 128 letters, digits and . _ : -")
        .optional()
        .describe("a name for this request; repeating it makes no second task"),
    }),
  }),
  "task start": returning<Task>()({
    summary: "Create a task for your own seat and claim it",
    example: `holdpoint task start "Fix the login redirect"`,
    access: "seated",
    writes: true,
    input: z.strictObject({ title: titleField.describe("one line"), ...taskTerms }),
    positional: ["title"],
  }),
  "task list": returning<Task[]>()({
    summary: "List tasks with their claim, stage and acceptance",
    example: "holdpoint task list --all",
    access: "anyone",
    writes: false,
    input: z.strictObject({ all: z.boolean().default(false).describe("add the archive and history") }),
  }),
  "task show": returning<TaskDetail>()({
    summary: "Show a task with its evidence, reports and judgments",
    example: "holdpoint task show 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  "task claim": returning<Task>()({
    summary: "Take a task that is addressed to your seat",
    example: "holdpoint task claim 19",
    access: "seated",
    writes: true,
    input: z.strictObject({
      task: taskField,
      since: revision.optional().describe("count commits after this one, if you began before claiming"),
    }),
    positional: ["task"],
  }),
  "task brief": returning<{ task: string; text: string }>()({
    summary: "Print what an agent needs to resume a task: the contract, what is missing, the last judgment",
    example: "holdpoint task brief 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  "task timeline": returning<StreamEvent[]>()({
    summary: "Show everything that happened to a task and its verification, oldest first",
    example: "holdpoint task timeline 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  "task archive": returning<Task>()({
    summary: "Move a done task off the board",
    example: "holdpoint task archive 19",
    access: "judge",
    writes: true,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  report: returning<Report & { evidence: Evidence }>()({
    summary: "Report on your task. A report is a claim, and moves nothing",
    example: `holdpoint report 19 -m "Added the observer" --commit HEAD`,
    access: "seated",
    writes: true,
    input: z.strictObject({
      task: taskField,
      message: textField.trim().min(1).describe("what you did, in Markdown"),
      commit: z.array(revision).max(100).default([]).describe("a commit or range that delivers the work"),
      tests: z.int().nonnegative().optional().describe("how many tests you saw pass"),
      status: z.enum(["done", "blocked", "in_progress"]).default("done").describe("done, blocked or in_progress"),
    }),
    positional: ["task"],
  }),
  "issue new": returning<Issue>()({
    summary: "Raise an issue",
    example: `holdpoint issue new --title "Staging is down" --severity high --task 19`,
    access: "seated",
    writes: true,
    input: z.strictObject({
      title: titleField.describe("one line"),
      message: textField.default("").describe("the details, in Markdown"),
      severity: z.enum(SEVERITIES).default("medium").describe("low, medium, high or critical"),
      task: taskField.optional().describe("the task that it concerns"),
    }),
  }),
  "issue list": returning<IssueDetail[]>()({
    summary: "List open issues",
    example: "holdpoint issue list --all",
    access: "anyone",
    writes: false,
    input: z.strictObject({ all: z.boolean().default(false).describe("add closed issues") }),
  }),
  "issue close": returning<Issue>()({
    summary: "Close an issue that you raised or may judge",
    example: `holdpoint issue close 2 -m "Staging is back"`,
    access: "seated",
    writes: true,
    input: z.strictObject({
      issue: taskField.describe("an issue's number, id or file name"),
      message: textField.default("").describe("how it was resolved"),
    }),
    positional: ["issue"],
  }),
};
