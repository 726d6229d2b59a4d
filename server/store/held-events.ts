import type { AgentEvent } from "@/lib/activity/event";
import { isOver } from "@/lib/tasks/acceptance";
import { EventEvictor } from "@/lib/tasks/event-evictor";
import type { News, Workspace } from "@/lib/tasks/workspace";
import type { ActivityReader } from "./activity-reader";

const RECENT_DAYS = 2;

/** Decides which of the stored events a project holds, and when they must be read anew. */
export class HeldEvents {
  readonly reader: ActivityReader;
  /** Events that are known only to this process. */
  readonly followed: AgentEvent[] = [];
  readonly #evictor: EventEvictor | undefined;
  readonly #workspace: () => Workspace;

  /** With `sheds`, old events that no open task relies on are dropped from memory. */
  constructor(reader: ActivityReader, workspace: () => Workspace, sheds: boolean) {
    this.reader = reader;
    this.#workspace = workspace;
    this.#evictor = sheds ? new EventEvictor() : undefined;
  }

  follow(events: readonly AgentEvent[]): AgentEvent[] {
    for (const event of events) this.followed.push(event);
    return this.reader.add(events);
  }

  /** Completes the news of the files and the ledger. */
  refresh({ restarted, envelopes, entries }: Omit<News, "events">): News {
    const evictor = this.#evictor;
    // Events that were read under a conversation's id may now be known to be another agent's.
    const isRegrouped = restarted !== false || entries.some(({ type }) => type === "alias");
    const isReopened = envelopes.length + entries.length > 0 && evictor?.regrets(this.#workspace()) === true;
    if (isRegrouped || isReopened) this.reader.forget();
    const limits = evictor && {
      neededFrom: (day: string) => evictor.neededFrom(day, this.#workspace()),
      shed: () => evictor.evict(this.#workspace()),
    };
    const { events, restarted: wereCut } = this.reader.refresh(this.#daysInUse(), limits);
    const isAnew = isRegrouped || isReopened || wereCut;
    if (isAnew) this.reader.add(this.followed);
    return { restarted: restarted || (isAnew && "events"), envelopes, entries, events };
  }

  /** The latest days, and all since the first claim of a task that is still undecided, and was not left. */
  #daysInUse(): string[] {
    const workspace = this.#workspace();
    const days = this.reader.days();
    const isUndecided = (name: string): boolean =>
      !isOver({ entries: workspace.ledger.about(name) }) &&
      workspace.envelopes.tasksNamed(name).some((task) => !task.archived);
    const recent = days.at(-RECENT_DAYS) ?? "";
    const { undecided, periods } = workspace.ledger;
    const claims = [...undecided].flatMap((task) => {
      const at = periods.of(task)[0]?.from.at;
      return at !== undefined && at < recent && isUndecided(task) ? at.slice(0, 10) : [];
    });
    const [first = recent] = claims.sort();
    return days.filter((day) => day >= first);
  }
}
