import * as z from "zod";
import type { Recording } from "@/lib/history/replay/recording";
import { returning, taskField, timeField } from "./define";

/** What a recording or a package covers: one task with its verification, a span of time, or everything. */
export const scopeFields = {
  task: taskField.optional(),
  since: timeField.optional().describe("from this time: 2026-08-05, 2026-08-05 13:00 or 2h"),
  until: timeField.optional().describe("up to this time"),
};

export const replayCommands = {
  recording: returning<Recording>()({
    summary: "Show what can be replayed. With --json, print all that replay needs",
    example: "holdpoint recording --since 2h",
    access: "anyone",
    writes: false,
    input: z.strictObject(scopeFields),
    positional: ["task"],
  }),
};
