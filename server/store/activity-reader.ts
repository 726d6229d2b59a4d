import fs from "node:fs";
import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { isFields } from "@/lib/base/fields";
import { MAX_LINE_BYTES } from "@/lib/base/limits";
import type { WorkPeriod } from "@/lib/ledger/work-periods";
import { LONGEST_COMMAND_MS } from "@/lib/tasks/event-evictor";
import type { EarlierEvents } from "@/lib/tasks/workspace";
import { entriesIn } from "@/server/system/files";
import { LineTail, parseJson } from "@/server/system/json-lines";
import { ACTIVITY_FOLDER } from "@/server/system/paths";
import { countOldBytes, Skim } from "./activity-skim";
import { ACTIVITY_VERSION } from "./activity-writer";
import type { Relocate } from "./former-roots";

/** How a long-running reader keeps within bounds. */
interface MemoryLimits {
  /** The time from which no event may be passed over, in logs that begin on `day`. */
  neededFrom(day: string): string;
  shed(): void;
}

/** Follows the activity files from a given day on, so that old history costs nothing until it is asked for. */
export class ActivityReader implements EarlierEvents {
  activity = new Activity();
  /** A later release recorded events here, so the evidence may be incomplete. */
  isNewer = false;
  /** Lines that pass this are not parsed. */
  passesOver?: (line: string) => boolean;
  readonly #root: string;
  readonly #folder: string;
  readonly #periods = new WeakMap<WorkPeriod, AgentEvent[]>();
  /** Tasks are asked about in order, so the next is often of the same days. */
  #latestSpan?: { days: string; activity: Activity };
  readonly #tails = new Map<string, LineTail>();
  #firstDay: string | null = null;
  #hasRead = false;
  readonly #resolveAgent: (id: string) => string;
  readonly #relocate: Relocate;

  /** Hooks store a conversation's id as it came. `resolveAgent` says whose it is. */
  constructor(root: string, resolveAgent: (id: string) => string, relocate: Relocate = (event) => event) {
    this.#root = root;
    this.#relocate = relocate;
    this.#folder = path.join(root, ACTIVITY_FOLDER);
    this.#resolveAgent = resolveAgent;
  }

  /** Returns the events as they now stand. */
  add(events: readonly AgentEvent[]): AgentEvent[] {
    return events.map((event) => {
      const [placed, agent] = [this.#relocate(event), this.#resolveAgent(event.agent)];
      return this.activity.apply(agent === placed.agent ? placed : { ...placed, agent });
    });
  }

  forget(): void {
    this.activity = new Activity();
    this.isNewer = false;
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

  holdsFrom(at: string): boolean {
    return this.#firstDay === null || at >= this.#firstDay;
  }

  during(period: WorkPeriod): AgentEvent[] {
    const { agent, from, to } = period;
    const known = this.#periods.get(period);
    if (known) return known;
    // A command's start and its end are separate lines, which may lie either side of midnight.
    const dayOf = (at: string, shiftMs: number): string =>
      new Date(Date.parse(at) + shiftMs).toISOString().slice(0, 10);
    const [first, last] = [dayOf(from.at, -LONGEST_COMMAND_MS), to ? dayOf(to.at, LONGEST_COMMAND_MS) : "~"];
    if (this.#latestSpan?.days !== first + last) {
      const reader = new ActivityReader(this.#root, this.#resolveAgent, this.#relocate);
      reader.refresh(reader.days().filter((day) => first <= day && day <= last));
      this.#latestSpan = { days: first + last, activity: reader.activity };
    }
    const events = this.#latestSpan.activity.between(agent, from.at, to?.at);
    if (to) this.#periods.set(period, events);
    return events;
  }

  /** Every stored event later than this is in `activity`. Null before any day was read. */
  get completeAfter(): string | null {
    const dropped = this.activity.agents().map((agent) => this.activity.droppedUntil(agent));
    return this.#firstDay && dropped.reduce((latest, at) => (at > latest ? at : latest), this.#firstDay);
  }

  /**
   * Starts to follow these days too, and reads what is new in every file that it follows.
   * With `limits`, a first read returns only the events that it keeps. Later ones return all that is new.
   */
  refresh(days: readonly string[], limits?: MemoryLimits): { restarted: boolean; events: AgentEvent[] } {
    for (const day of days) this.#follow(day);
    const catchesUp = limits && !this.#hasRead;
    this.#hasRead = true;
    const skips = catchesUp ? this.#skips(limits) : null;
    const unwanted = this.passesOver && { before: Infinity, test: this.passesOver };
    const reads = [...this.#tails].map(([file, tail]) => tail.readInPieces(skips?.get(file) ?? unwanted));
    if (reads.some(({ restarted }) => restarted)) {
      this.forget();
      return { ...this.refresh(days, limits), restarted: true };
    }
    const news: AgentEvent[][] = [];
    for (const { pieces } of reads) {
      for (const lines of pieces) {
        this.isNewer ||= lines.some(({ value }) => isFromNewerRelease(value));
        const events = this.add(lines.flatMap(({ value }) => eventIn(value)));
        if (!catchesUp) news.push(events);
        limits?.shed();
      }
    }
    for (const { latest } of skips?.values() ?? []) {
      for (const { agent, at } of eventIn(parseJson(latest.line)))
        this.activity.noteDropped(this.#resolveAgent(agent), at);
    }
    return { restarted: false, events: catchesUp ? this.activity.all() : news.flat() };
  }

  #follow(day: string): void {
    if (this.#firstDay === null || day < this.#firstDay) this.#firstDay = day;
    for (const { name } of entriesIn(path.join(this.#folder, day))) {
      const file = path.join(this.#folder, day, name);
      if (name.endsWith(".jsonl") && !this.#tails.has(file)) this.#tails.set(file, new LineTail(file, MAX_LINE_BYTES));
    }
  }

  #skips(limits: MemoryLimits): Map<string, Skim> {
    const fileSize = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const old = [...countOldBytes([...this.#tails.keys()].map((file) => ({ file, size: fileSize(file) })))];
    const neededFrom = old.length > 0 ? limits.neededFrom(this.#firstDay ?? "") : "";
    return new Map(old.map(([file, bytes]) => [file, new Skim(bytes, neededFrom)]));
  }
}

export function isFromNewerRelease(line: unknown): boolean {
  return isFields(line) && Number(line.v) > ACTIVITY_VERSION;
}

/** Events were validated as they were recorded. A torn line, or a later release's, is passed over. */
export function eventIn(line: unknown): AgentEvent[] {
  if (!isFields(line)) return [];
  const { v: version, ...event } = line;
  const isWhole = [line.id, line.at, line.agent, line.kind].every((field) => typeof field === "string");
  return version === ACTIVITY_VERSION && isWhole ? [event as unknown as AgentEvent] : [];
}
