import * as z from "zod";
import { count } from "@/lib/base/words";
import { localTime } from "@/server/commands/text/layout";
import { buildRecording } from "@/server/packages/recording";
import { defineCommand } from "./define";
import { taskField, timeField } from "./fields";

/** What a recording or a package covers: one task with its verification, a span of time, or everything. */
export const scopeFields = {
  task: taskField.optional(),
  since: timeField.optional().describe("from this time: 2026-08-05, 2026-08-05 13:00 or 2h"),
  until: timeField.optional().describe("up to this time"),
};

export const replayCommands = {
  recording: defineCommand({
    summary: "Show what can be replayed. With --json, print all that replay needs",
    details: [
      "Git is read as its reflogs say it was, for the latest 150 changes of the span. The disk keeps no past, so " +
        "a fact that rests on it comes from the last judgment, or is unknown. A recording holds the latest 20,000 " +
        "events and 200 check outputs, and says when it is cut short.",
    ],
    example: "holdpoint recording --since 2h",
    access: "anyone",
    writes: false,
    input: z.strictObject(scopeFields),
    positional: ["task"],
    run: (scope, context) => buildRecording(scope, context),
    text: ({ from, to, envelopes, entries, events }) =>
      `From ${localTime(from)} to ${localTime(to)}: ${count(envelopes.length, "file")}, ${count(entries.length, "ledger line")} and ${count(events.length, "event")}.\nPlay it on the dashboard's Replay page.`,
  }),
};
