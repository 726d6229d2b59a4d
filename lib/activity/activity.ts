import { type AgentEvent, byTime, type ShellEvent } from "./event";

/** Agents' events, each in its latest state. */
export class Activity {
  readonly #byAgent = new Map<string, Map<string, AgentEvent>>();
  readonly #inOrder = new Map<string, AgentEvent[]>();
  #all: AgentEvent[] | null = null;
  /** By agent, the time of the latest event that was dropped. */
  readonly #droppedUntil = new Map<string, string>();
  /** By agent and digest, the id of the latest call. */
  readonly #calls = new Map<string, string>();

  constructor(events: Iterable<AgentEvent> = []) {
    for (const event of events) this.apply(event);
  }

  /** Returns the event as it now stands. */
  apply(given: AgentEvent): AgentEvent {
    if (given.call) this.#calls.set(`${given.agent} ${given.call}`, given.id);
    const started = given.endsCall && !given.call && this.#calls.get(`${given.agent} ${given.endsCall}`);
    const update = started ? { ...given, id: started } : given;
    const events = this.#byAgent.get(update.agent) ?? new Map<string, AgentEvent>();
    const known = events.get(update.id) ?? findJob(update, events.values());
    const event = known ? merged(known, update) : update;
    this.#byAgent.set(update.agent, events.set(event.id, event));
    this.#inOrder.delete(update.agent);
    this.#all = null;
    return event;
  }

  drop(events: Iterable<AgentEvent>): void {
    for (const { agent, id, at, call } of events) {
      this.#byAgent.get(agent)?.delete(id);
      if (this.#calls.get(`${agent} ${call}`) === id) this.#calls.delete(`${agent} ${call}`);
      this.#inOrder.delete(agent);
      this.#all = null;
      this.noteDropped(agent, at);
    }
  }

  noteDropped(agent: string, at: string): void {
    if (at > this.droppedUntil(agent)) this.#droppedUntil.set(agent, at);
  }

  /** No later event of this agent was dropped. Empty where none was. */
  droppedUntil(agent: string): string {
    return this.#droppedUntil.get(agent) ?? "";
  }

  get size(): number {
    return [...this.#byAgent.values()].reduce((sum, events) => sum + events.size, 0);
  }

  agents(): string[] {
    return [...this.#byAgent.keys()];
  }

  by(agent: string): readonly AgentEvent[] {
    const events = this.#inOrder.get(agent) ?? [...(this.#byAgent.get(agent)?.values() ?? [])].sort(byTime);
    this.#inOrder.set(agent, events);
    return events;
  }

  /** From `from` on, and before `to`. */
  between(agent: string, from: string, to?: string): AgentEvent[] {
    const events = this.by(agent);
    return events.slice(countBefore(from, events), to === undefined ? undefined : countBefore(to, events));
  }

  all(): AgentEvent[] {
    this.#all ??= this.agents()
      .flatMap((agent) => this.by(agent))
      .sort(byTime);
    return [...this.#all];
  }
}

function countBefore(at: string, inOrder: readonly AgentEvent[]): number {
  let [low, high] = [0, inOrder.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((inOrder[middle] as AgentEvent).at < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

function findJob(update: AgentEvent, events: Iterable<AgentEvent>): AgentEvent | undefined {
  if (update.kind !== "shell" || update.command || !update.job) return undefined;
  return [...events].findLast((event) => event.kind === "shell" && event.job === update.job);
}

/** An event keeps the time of its start, and a start that arrives late does not undo the end. */
function merged(known: AgentEvent, update: AgentEvent): AgentEvent {
  const at = known.at < update.at ? known.at : update.at;
  if (known.guard?.outcome === "denied" && !hasHappened(update)) return update.guard ? update : known;
  // A read or an edit was announced as a tool call.
  if (known.kind === "tool" && known.guard && update.kind !== "tool")
    return { guard: known.guard, ...update, at, endedAt: update.at };
  if (known.kind === "shell" && update.kind === "shell") {
    if (!update.command) return isEndedBy(known, update) ? { ...known, exit: update.exit, endedAt: update.at } : known;
    if (update.cwdIsFinal)
      return { ...known, ...update, at, endedAt: update.at, cwd: known.cwd, worktree: known.worktree };
  }
  const lateStart = update.kind === "shell" && update.exit.kind === "running" && !update.background;
  if (lateStart) return { ...update, ...known, at };
  return { ...known, ...update, at, ...endOf(known, update) };
}

function endOf(known: AgentEvent, update: AgentEvent): { endedAt?: string } {
  const wasOpen = known.kind === "shell" ? known.exit.kind === "running" : known.kind === "tool" && known.pending;
  return wasOpen && update.at > known.at ? { endedAt: update.at } : {};
}

/** Tools word a denial as a failure of some kind. Only a real result shows that one went ahead all the same. */
function hasHappened(event: AgentEvent): boolean {
  return event.kind === "shell" ? event.exit.kind === "code" : event.kind !== "tool";
}

/** A command that went to the background did start, whatever is said later. */
function isEndedBy({ exit, background }: ShellEvent, update: ShellEvent): boolean {
  if (update.exit.kind === "not_run") return exit.kind === "running" && !background;
  return ["running", "not_run", "unknown"].includes(exit.kind);
}
