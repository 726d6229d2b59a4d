import * as z from "zod";
import { type AgentEvent, byTime, type StreamEvent } from "@/lib/activity/event";
import { type EventFilter, passes } from "@/lib/activity/filter";
import { EVENT_KINDS } from "@/lib/activity/kinds";
import { seatRole } from "@/lib/base/actor";
import { EVERY_COLOUR } from "@/lib/base/colours";
import { DAY_MS } from "@/lib/base/duration";
import { Refusal } from "@/lib/base/refusal";
import { didYouMean, nearest } from "@/lib/base/suggest";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { LedgerEntry } from "@/lib/ledger/entry";
import { entryEvent, toStreamEvent } from "@/lib/views/stream/stream";
import { renderActivity } from "@/server/commands/text/activity";
import type { Context } from "@/server/context/context";
import { ActivityReader } from "@/server/store/activity-reader";
import { defineCommand } from "./define";
import { agentField, seatField, taskField } from "./fields";

interface Query extends EventFilter {
  until?: string;
  limit?: number;
}

export const activityCommands = {
  activity: defineCommand({
    summary: "Show what the agents did, oldest first",
    example: "holdpoint activity --task 19 --follow",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField.optional().describe("only this task's events"),
      seat: seatField.optional().describe("only this seat's, with its slots'"),
      agent: agentField.optional().describe("only this agent's"),
      kind: z.array(z.string()).default([]).describe("only events of this kind"),
      colour: z.enum(EVERY_COLOUR).optional().describe("only tool calls of this colour"),
      problems: z.boolean().default(false).describe("only failures, unknown results, blocks, conflicts and breaches"),
      search: z.string().max(200).optional().describe("only events that hold this text"),
      until: z.iso.datetime().optional().describe("only events up to this UTC time, such as 2026-08-05T13:00:00Z"),
      limit: z.int().positive().optional().describe("only the latest so many"),
    }),
    run({ task, ...query }, context): StreamEvent[] {
      const unknown = query.kind.find((kind) => !EVENT_KINDS.includes(kind));
      if (unknown !== undefined) {
        throw new Refusal(
          "usage",
          `No event is a "${unknown}".${didYouMean(unknown, EVENT_KINDS)} Use ${EVENT_KINDS.join(", ")}.`,
        );
      }
      const events = readStream({ ...query, tasks: task ? [context.taskFacts(task).task.name] : undefined }, context);
      // A mistyped seat must not pass for a quiet one.
      const { team } = context.workspace;
      const role = query.seat && seatRole(query.seat);
      if (events.length === 0 && role && nearest(role, team.roles)) checkIsSeat(role, team);
      return events;
    },
    text: renderActivity,
    asJson: (events) => events.map((event) => JSON.stringify(event)).join("\n"),
  }),
};

export function readStream(
  { until, limit = Infinity, ...filter }: Query,
  { workspace: { ledger, activity }, project }: Context,
): StreamEvent[] {
  const end = until && new Date(until).toISOString();
  const isWanted = (event: StreamEvent): boolean => passes(event, filter) && (!end || event.at <= end);
  const entriesSince = (at: string): readonly LedgerEntry[] =>
    filter.tasks?.flatMap((task) => ledger.about(task)) ?? ledger.since(at);
  /** `events` are in time order. */
  const newestEvents = (events: readonly AgentEvent[], from: string): StreamEvent[] => {
    const seen: StreamEvent[] = [];
    for (const event of events.toReversed()) {
      if (seen.length >= limit) break;
      const placed = (!end || event.at <= end) && toStreamEvent(event, ledger);
      if (placed && isWanted(placed)) seen.push(placed);
    }
    return [...seen.reverse(), ...entriesSince(from).map(entryEvent).filter(isWanted)].sort(byTime).slice(-limit);
  };

  const heldAfter = project.eventsHeldAfter;
  if (heldAfter !== null && limit < Infinity) {
    const held = newestEvents(activity.all(), heldAfter);
    if (held.length === limit && held.every(({ at }) => at > heldAfter)) return held;
  }

  const periods = filter.tasks?.flatMap((task) => ledger.periods.of(task));
  // A command that began before midnight has its end in the next day's file.
  const reaches = (at: string | undefined, day: string): boolean =>
    !at || day <= new Date(Date.parse(at) + DAY_MS).toISOString().slice(0, 10);
  const mayHoldAny = (day: string): boolean =>
    reaches(until, day) &&
    (periods?.some(({ from, to }) => from.at.slice(0, 10) <= day && reaches(to?.at, day)) ?? true);

  // Days are read from the newest back, and only until there are enough events.
  const reader = new ActivityReader(project.root, (id) => ledger.resolveAgent(id));
  reader.add(project.followed);
  const found = new Set<string>();
  for (const day of reader.days().filter(mayHoldAny).reverse()) {
    for (const event of reader.refresh([day]).events) if (isWanted(toStreamEvent(event, ledger))) found.add(event.id);
    // This day's events may yet be completed by a start on the day before. Later ones are final.
    const final = reader.activity.all().filter(({ at }) => at.slice(0, 10) > day);
    reader.activity.drop(final.filter((event) => !isWanted(toStreamEvent(event, ledger))));
    if (found.size >= limit) return newestEvents(reader.activity.all(), day);
  }
  return newestEvents(reader.activity.all(), "");
}
