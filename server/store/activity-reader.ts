import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { isFields } from "@/lib/fcop/fields";
import { ACTIVITY_VERSION } from "./activity-writer";
import { entriesIn } from "./files";
import { LineTail } from "./json-lines";
import { ACTIVITY_FOLDER } from "./paths";

/** Follows the activity files from a given day on, so that old history costs nothing until it is asked for. */
export class ActivityReader {
  activity = new Activity();
  readonly #folder: string;
  readonly #tails = new Map<string, LineTail>();
  #firstDay: string | null = null;
  #hasRead = false;
  readonly #agentOf: (id: string) => string;

  /** Hooks store a conversation's id as it came. `agentOf` says whose it is. */
  constructor(root: string, agentOf: (id: string) => string) {
    this.#folder = path.join(root, ACTIVITY_FOLDER);
    this.#agentOf = agentOf;
  }

  /** Returns the events as they now stand. */
  add(events: readonly AgentEvent[]): AgentEvent[] {
    return events.map((event) => this.activity.apply({ ...event, agent: this.#agentOf(event.agent) }));
  }

  forget(): void {
    this.activity = new Activity();
    this.#tails.clear();
    this.#firstDay = null;
    this.#hasRead = false;
  }

  /** Oldest first. */
  days(): string[] {
    return entriesIn(this.#folder)
      .map(({ name }) => name)
      .filter((name) => /^\d{4}-\d\d-\d\d$/.test(name))
      .sort();
  }

  /** Every stored event later than this is in `activity`. Null before any day was read. */
  get completeAfter(): string | null {
    const dropped = this.activity.agents().map((agent) => this.activity.droppedUntil(agent));
    return this.#firstDay && dropped.reduce((latest, at) => (at > latest ? at : latest), this.#firstDay);
  }

  /**
   * Starts to follow these days too, and reads what is new in every file that it follows.
   * `shed` may drop events on the way. A first read does not return those; later ones return all that is new.
   */
  refresh(days: readonly string[], shed?: () => void): { restarted: boolean; events: AgentEvent[] } {
    const returnsHeld = shed && !this.#hasRead;
    this.#hasRead = true;
    for (const day of days) {
      if (this.#firstDay === null || day < this.#firstDay) this.#firstDay = day;
      for (const { name } of entriesIn(path.join(this.#folder, day))) {
        const file = path.join(this.#folder, day, name);
        if (name.endsWith(".jsonl") && !this.#tails.has(file)) this.#tails.set(file, new LineTail(file));
      }
    }
    const reads = [...this.#tails.values()].map((tail) => tail.readInPieces());
    if (reads.some(({ restarted }) => restarted)) {
      this.forget();
      return { ...this.refresh(days, shed), restarted: true };
    }
    const news: AgentEvent[][] = [];
    for (const { pieces } of reads) {
      for (const lines of pieces) {
        const events = this.add(lines.flatMap(({ value }) => eventIn(value)));
        if (!returnsHeld) news.push(events);
        shed?.();
      }
    }
    return { restarted: false, events: returnsHeld ? this.activity.all() : news.flat() };
  }
}

/** Events were validated as they were recorded. A torn line, or a later release's, is passed over. */
function eventIn(line: unknown): AgentEvent[] {
  if (!isFields(line)) return [];
  const { v: version, ...event } = line;
  const isWhole = ["id", "at", "agent", "kind"].every((key) => typeof event[key] === "string");
  return version === ACTIVITY_VERSION && isWhole ? [event as unknown as AgentEvent] : [];
}
