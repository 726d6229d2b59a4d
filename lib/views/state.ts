import { byTime, eventKey, type StreamEvent } from "@/lib/activity/event";
import type { Seats } from "@/lib/seats/seat";
import type { Problem } from "@/lib/tasks/workspace";
import type { OpenItems } from "./needs/rules/open-items";
import { type CardList, withCards } from "./tasks/card-list";
import type { TaskCard, WorkspaceInfo } from "./tasks/views";

/** How much of the stream a live page holds. Older events come on demand. */
export const RECENT_EVENTS = 500;

/** Everything a page shows without asking. */
export interface WorkspaceState extends CardList {
  info: WorkspaceInfo;
  seats: Seats;
  problems: Problem[];
  openItems: OpenItems;
  /** Changes when anything under `collab/handoffs/` or `_inbox/` does. Empty while they are. */
  sharedFiles: string;
  /** Oldest first, without commands' output. */
  activity: StreamEvent[];
}

export type StateChange =
  | { type: "info"; info: WorkspaceInfo }
  | { type: "task"; task: TaskCard }
  | { type: "task_removed"; path: string }
  | { type: "seats"; seats: Seats }
  | { type: "problems"; problems: Problem[] }
  | { type: "openItems"; openItems: OpenItems }
  | { type: "shared_files"; revision: string }
  | { type: "events_cleared" }
  | { type: "events"; events: StreamEvent[] };

/** The one reducer, for the server's copy and every page's. What did not change keeps its identity. */
export function applyChanges(state: WorkspaceState, changes: readonly StateChange[]): WorkspaceState {
  const next = { ...state };
  const cards = new Map<string, TaskCard | null>();
  for (const change of changes) {
    switch (change.type) {
      case "info":
        next.info = change.info;
        break;
      case "task":
        cards.set(change.task.path, change.task);
        break;
      case "task_removed":
        cards.set(change.path, null);
        break;
      case "seats":
        next.seats = change.seats;
        break;
      case "problems":
        next.problems = change.problems;
        break;
      case "openItems":
        next.openItems = change.openItems;
        break;
      case "shared_files":
        next.sharedFiles = change.revision;
        break;
      case "events_cleared":
        next.activity = [];
        break;
      case "events":
        next.activity = mergeEvents(next.activity, change.events).slice(-RECENT_EVENTS);
        break;
    }
  }
  return cards.size > 0 ? { ...next, ...withCards(state, cards) } : next;
}

/** In time order, with one entry per event: its latest state. */
export function mergeEvents(known: readonly StreamEvent[], updates: readonly StreamEvent[]): StreamEvent[] {
  const events = new Map([...known, ...updates].map((event) => [eventKey(event), event]));
  return [...events.values()].sort(byTime);
}
