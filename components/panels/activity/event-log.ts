import { createStore, type StoreApi, useStore } from "zustand";
import { useEffect, useMemo } from "react";
import type { Client } from "@/components/store/client";
import { useClient } from "@/components/store/context";
import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { type EventFilter, passes } from "@/lib/activity/filter";
import type { RefusalData } from "@/lib/base/refusal";
import { mergeEvents, RECENT_EVENTS } from "@/lib/views/state";
import { shortenEvent } from "@/lib/views/stream/stream";

const PAGE = 200;
/** A list that follows the end holds no more than this. The rest is read again if someone scrolls back. */
const MAX_FOLLOWED_EVENTS = 2000;
const SEARCH_AGAIN_MS = 500;
/** Sorts before every time. */
const BEGINNING = "";

/** `task` is a task's name. */
export type EventQuery = Omit<EventFilter, "tasks" | "kind"> & { task?: string; kind?: string[] };

interface LogState {
  events: StreamEvent[];
  /** Every event later than this is held, and no other. Null until the first page is in. */
  floor: string | null;
  refusal: RefusalData | null;
}

interface EventLog {
  state: StoreApi<LogState>;
  /** Starts to follow the feed, and returns the way to stop. */
  open: () => () => void;
  loadEarlier: () => void;
  /** Lets go of the oldest events of a long list. */
  trim: () => void;
}

/** The events that answer a query: pages of history from the server, joined to the feed's live window. */
function createEventLog(client: Client, query: EventQuery): EventLog {
  const filter = { ...query, tasks: query.task ? [query.task] : undefined };
  const liveWindow = (): StreamEvent[] => client.feed.getState().snapshot?.state.activity ?? [];
  const state = createStore<LogState>(() => ({ events: withLive([], null), floor: null, refusal: null }));
  let reading = false;
  /** What is held from this time on may lack something. */
  let doubtFrom: string | null = null;

  /** The feed has each event's latest state, but not its output, so it cannot undo a match by the server. */
  function withLive(held: StreamEvent[], floor: string | null): StreamEvent[] {
    const keys = new Set(held.map(eventKey));
    const live = liveWindow().filter((event) => keys.has(eventKey(event)) || passes(event, filter));
    const unsearched = { ...filter, search: undefined };
    return mergeEvents(held, live).filter((event) => event.at > (floor ?? BEGINNING) && passes(event, unsearched));
  }

  /** Reads back from `until` to before `from`. It never stops among events that share one moment. */
  async function read(until: string | undefined, from: string | null): Promise<void> {
    for (let limit = PAGE; ; limit *= 4) {
      const reply = await client.call("activity", { ...query, until, limit });
      if (!reply.ok) return state.setState({ refusal: reply.error });
      const edge = reply.result.length < limit ? BEGINNING : (reply.result[0]?.at ?? BEGINNING);
      const page = reply.result.filter(({ at }) => at > edge).map(shortenEvent);
      if (edge !== BEGINNING && (page.length === 0 || (from !== null && edge >= from))) continue;

      const held = state.getState();
      const reachesFurther = held.floor !== null && held.events.some(({ at }) => at <= edge);
      const floor = reachesFurther ? held.floor : edge;
      const beside = held.events.filter(({ at }) => at <= edge || (until !== undefined && at > until));
      return state.setState({ events: withLive(mergeEvents(beside, page), floor), floor, refusal: null });
    }
  }

  /** One read at a time. A doubt that is raised meanwhile is settled next. */
  async function readInTurn(until?: string): Promise<void> {
    if (reading) return;
    reading = true;
    if (until !== undefined || state.getState().floor === null) await read(until, null);
    while (doubtFrom !== null) {
      const from = doubtFrom;
      doubtFrom = null;
      await read(undefined, from);
    }
    reading = false;
  }

  function open(): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function doubt(from: string, waitMs: number): void {
      if (doubtFrom === null || from < doubtFrom) doubtFrom = from;
      timer ??= setTimeout(() => {
        timer = undefined;
        void readInTurn();
      }, waitMs);
    }

    void readInTurn();
    const unsubscribe = client.feed.subscribe((feed, earlier) => {
      const [before, now] = [earlier.snapshot?.state.activity ?? [], liveWindow()];
      const isBack = feed.link === "live" && earlier.link !== "live";
      if (before === now && !isBack) return;
      const { events, floor } = state.getState();
      state.setState({ events: withLive(events, floor) });

      if (isBack || !slidesOn(before, now)) return doubt(events[0]?.at ?? now[0]?.at ?? BEGINNING, 0);
      const known = new Set(before);
      const firstNews = now.find((event) => !known.has(event));
      if (query.search && firstNews) doubt(firstNews.at, SEARCH_AGAIN_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }

  function loadEarlier(): void {
    const { floor } = state.getState();
    if (floor) void readInTurn(floor);
  }

  function trim(): void {
    const { events, floor } = state.getState();
    if (floor === null || reading || events.length <= MAX_FOLLOWED_EVENTS) return;
    const edge = events.at(-MAX_FOLLOWED_EVENTS / 2)?.at ?? floor;
    const kept = events.filter(({ at }) => at > edge);
    if (kept.length >= PAGE) state.setState({ events: kept, floor: edge });
  }

  return { state, open, loadEarlier, trim };
}

/** False after a burst longer than the window, and when events were taken back or given to another agent. */
function slidesOn(before: StreamEvent[], now: StreamEvent[]): boolean {
  const first = now.length < RECENT_EVENTS ? undefined : now[0];
  const start = first ? before.findIndex((event) => eventKey(event) === eventKey(first)) : 0;
  const keys = new Set(now.map(eventKey));
  return start >= 0 && before.slice(start).every((event) => keys.has(eventKey(event)));
}

/** `question` is an EventQuery as JSON, so that an equal query keeps what was read. */
export function useStream(question: string): LogState & Pick<EventLog, "loadEarlier" | "trim"> {
  const client = useClient();
  const log = useMemo(() => createEventLog(client, JSON.parse(question) as EventQuery), [client, question]);
  useEffect(() => log.open(), [log]);
  return { ...useStore(log.state), loadEarlier: log.loadEarlier, trim: log.trim };
}
