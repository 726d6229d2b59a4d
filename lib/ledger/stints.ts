import type { EntryOf, LedgerEntry, Moment } from "./entry";

/** A span in which one agent worked on one task. */
export interface Stint {
  agent: string;
  task: string;
  worktree: string;
  from: Moment;
  to: Moment | null;
  /** For a late claim: commits after this one count, though made before `from`. */
  since?: string;
}

interface Holding {
  claim: EntryOf<"task_claimed">;
  worktree: string;
  active: boolean;
}

/** Who worked on what, and when. An agent works on the task it claimed last, of those still in active. */
export class Stints {
  readonly all: Stint[] = [];
  /** By task, in the order of claiming. */
  readonly #holdings = new Map<string, Holding>();
  readonly #byTask = new Map<string, Stint[]>();
  readonly #current = new Map<string, Stint>();

  apply(entry: LedgerEntry): void {
    if (!("task" in entry)) return;
    const holding = this.#holdings.get(entry.task);
    if (entry.type === "task_claimed") {
      this.#holdings.delete(entry.task);
      this.#holdings.set(entry.task, { claim: entry, worktree: entry.worktree, active: true });
      if (holding) this.#settle(holding.claim.by.agent, entry);
      this.#settle(entry.by.agent, entry);
      return;
    }
    if (!holding) return;
    if (entry.type === "report") {
      // Agents often claim in one folder and work in another.
      holding.worktree = entry.worktree;
      const stint = this.#current.get(entry.by.agent);
      if (stint?.task === entry.task) stint.worktree = entry.worktree;
    }
    if (entry.type === "judgment" && entry.record.action === "reassign") this.#holdings.delete(entry.task);
    holding.active = isWorkedAfter(entry) ?? holding.active;
    this.#settle(holding.claim.by.agent, { at: entry.at, tips: "tips" in entry ? entry.tips : [] });
  }

  of(task: string): Stint[] {
    return this.#byTask.get(task) ?? [];
  }

  current(agent: string): Stint | null {
    return this.#current.get(agent) ?? null;
  }

  taskAt(agent: string, at: string): string | null {
    return this.all.findLast((stint) => stint.agent === agent && covers(stint, at))?.task ?? null;
  }

  #settle(agent: string, { at, tips }: Moment): void {
    const next = [...this.#holdings.values()].findLast(({ claim, active }) => active && claim.by.agent === agent);
    const current = this.#current.get(agent);
    if (current?.task === next?.claim.task) return;
    if (current) current.to = { at, tips };
    this.#current.delete(agent);
    if (!next) return;
    const { task, since } = next.claim;
    const late = since && next.claim.at === at ? { since } : {};
    const stint = { agent, task, worktree: next.worktree, from: { at, tips }, to: null, ...late };
    this.#current.set(agent, stint);
    this.all.push(stint);
    this.#byTask.set(task, [...this.of(task), stint]);
  }
}

/** Null where the entry changes nothing about that. */
function isWorkedAfter(entry: LedgerEntry): boolean | null {
  if (entry.type === "verification_closed" || (entry.type === "report" && entry.submits)) return false;
  if (entry.type !== "judgment") return null;
  const { action, stage } = entry.record;
  if (action === "cancel") return false;
  return entry.moves.length > 0 || action === "reopen" ? (entry.moves.at(-1) ?? stage) === "active" : null;
}

export function covers({ from, to }: Stint, at: string): boolean {
  return from.at <= at && (to === null || at < to.at);
}
