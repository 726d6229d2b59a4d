import * as z from "zod";
import { checkName } from "@/lib/base/schemas";
import type { Checked } from "@/lib/evidence/checks/run";
import type { Evidence } from "@/lib/evidence/evidence";
import type { TaskCommit } from "@/lib/views/tasks/views";
import { returning, taskField } from "./define";

export const evidenceCommands = {
  evidence: returning<Evidence>()({
    summary: "Show what the facts say about a task. Exits 1 unless every row is met",
    example: "holdpoint evidence 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  check: returning<Checked>()({
    summary: "Run a task's checks and record their true results. Exits 1 unless all pass",
    example: "holdpoint check 19 tests --fresh",
    access: "anyone",
    writes: true,
    long: true,
    input: z.strictObject({
      task: taskField,
      names: z.array(checkName).default([]).describe("only these checks"),
      fresh: z.boolean().default(false).describe("use a clean checkout of the delivered commit"),
    }),
    positional: ["task", "names"],
  }),
  "task output": returning<{ output: string }>()({
    summary: "Print what a run of a check printed",
    example: "holdpoint task output 19 tests",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField,
      run: z.string().min(1).describe("a run's id, or a check's name for its latest run"),
    }),
    positional: ["task", "run"],
  }),
  "task commits": returning<TaskCommit[]>()({
    summary: "List a task's own commits and the unattributed ones, newest first",
    example: "holdpoint task commits 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
  "task diff": returning<{ patch: string; truncated: boolean }>()({
    summary: "Print the patch of a task's own commits",
    example: "holdpoint task diff 19 --path src/observe.ts",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField,
      commit: z.string().min(4).optional().describe("only this one of its commits"),
      path: z.string().min(1).optional().describe("only this file"),
    }),
    positional: ["task"],
  }),
};
