import * as z from "zod";
import { timeTyped } from "@/lib/base/time";
import { count } from "@/lib/base/words";
import type { Recording } from "@/lib/history/replay/recording";
import { localTime } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { buildRecording } from "@/server/packages/recording";
import { defineCommand } from "./define";
import { taskField, timeField } from "./fields";

const MAX_TASKS = 200;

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
        "events and 200 check outputs, and says when it is cut short. Without --since it starts at most 200 tasks " +
        "back, and of the tasks that were finished before its start it holds the latest.",
    ],
    example: "holdpoint recording --since 2h",
    access: "anyone",
    writes: false,
    input: z.strictObject(scopeFields),
    positional: ["task"],
    async run(scope, context): Promise<Recording> {
      const since = scope.since ?? (scope.task ? undefined : startOfLatestTasks(scope.until, context));
      const recording = await buildRecording({ ...scope, since }, context);
      return { ...recording, truncated: recording.truncated || since !== scope.since };
    },
    text: ({ from, to, envelopes, entries, events }) =>
      `From ${localTime(from)} to ${localTime(to)}: ${count(envelopes.length, "file")}, ${count(entries.length, "ledger line")} and ${count(events.length, "event")}.\nPlay it on the dashboard's Replay page.`,
  }),
};

/** Undefined where all of them fit. */
function startOfLatestTasks(until: string | undefined, { workspace, now }: Context): string | undefined {
  const end = until && timeTyped(until, now);
  const created = workspace.ledger
    .latestOfType("task_created", end ? Infinity : MAX_TASKS + 1)
    .filter(({ at }) => !end || at <= end);
  return created.length > MAX_TASKS ? created.at(-MAX_TASKS)?.at : undefined;
}
