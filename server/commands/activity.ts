import { type AgentEvent, byTime, type StreamEvent } from "@/lib/activity/event";
import { type EventFilter, passes } from "@/lib/activity/filter";
import { KINDS } from "@/lib/activity/kinds";
import { seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { didYouMean, nearest } from "@/lib/base/suggest";
import { checkIsSeat } from "@/lib/fcop/manifest";
import { filterEntries } from "@/lib/ledger/entry";
import { entryEvent, toStreamEvent } from "@/lib/views/stream/stream";
import { unwitnessedEvents } from "@/lib/views/stream/unwitnessed";
import type { Context } from "@/server/context/context";
import { ActivityReader } from "@/server/store/activity-reader";
import type { Handlers } from "./define";

const DAY_MS = 86_400_000;

export const activityHandlers: Handlers<"activity" | "task timeline"> = {
  activity({ task, ...query }, context) {
    const unknown = query.kind.find((kind) => !KINDS.includes(kind));
    if (unknown !== undefined) {
      throw new Refusal("usage", `No event is a "${unknown}".${didYouMean(unknown, KINDS)} Use ${KINDS.join(", ")}.`);
    }
    const events = readStream({ ...query, tasks: task ? [context.taskFacts(task).task.name] : undefined }, context);
    // A mistyped seat must not pass for a quiet one.
    const { team } = context.workspace;
    const role = query.seat && seatRole(query.seat);
    if (events.length === 0 && role && nearest(role, team.roles)) checkIsSeat(role, team);
    return events;
  },

  "task timeline"({ task }, context) {
    const taskFacts = context.taskFacts(task);
    const verifications = filterEntries("judgment", taskFacts.entries).flatMap(
      ({ verification }) => verification ?? [],
    );
    const witnessed = readStream({ tasks: [taskFacts.task.name, ...verifications] }, context);
    return [...witnessed, ...unwitnessedEvents(taskFacts, context.workspace)].sort(byTime);
  },
};

interface Query extends EventFilter {
  until?: string;
  limit?: number;
}

function readStream(
  { until, limit = Infinity, ...filter }: Query,
  { workspace: { ledger, activity }, project }: Context,
): StreamEvent[] {
  const end = until && new Date(until).toISOString();
  const isWanted = (event: StreamEvent): boolean => passes(event, filter) && (!end || event.at <= end);
  const latestOf = (events: readonly AgentEvent[]): StreamEvent[] =>
    [...events.map((event) => toStreamEvent(event, ledger)), ...ledger.entries.map(entryEvent)]
      .filter(isWanted)
      .sort(byTime)
      .slice(-limit);

  const heldAfter = project.eventsHeldAfter;
  if (heldAfter !== null && limit < Infinity) {
    const held = latestOf(activity.all());
    if (held.length === limit && held.every(({ at }) => at > heldAfter)) return held;
  }

  const claims = filter.tasks?.flatMap((task) => ledger.periods.of(task).map(({ from }) => from.at.slice(0, 10)));
  // A command that began before midnight has its end in the next day's file.
  const lastDay = until && new Date(Date.parse(until) + DAY_MS).toISOString().slice(0, 10);
  const mayHoldAny = (day: string): boolean =>
    (!claims || claims.some((claimed) => claimed <= day)) && (!lastDay || day <= lastDay);

  // Days are read from the newest back, and only until there are enough events.
  const reader = new ActivityReader(project.root, (id) => ledger.resolveAgent(id));
  reader.add(project.followed);
  const found = new Set<string>();
  for (const day of reader.days().filter(mayHoldAny).reverse()) {
    if (found.size >= limit) break;
    for (const event of reader.refresh([day]).events) if (isWanted(toStreamEvent(event, ledger))) found.add(event.id);
    // This day's events may yet be completed by a start on the day before. Later ones are final.
    const final = reader.activity.all().filter(({ at }) => at.slice(0, 10) > day);
    reader.activity.drop(final.filter((event) => !isWanted(toStreamEvent(event, ledger))));
  }
  return latestOf(reader.activity.all());
}
