import type { LedgerEntry, Moment } from "./entry";
import { earlierIn, forgetUnchanged, KeyedList, type SavedList, saveList } from "./keyed-list";

/** A span in which one agent worked on one task. */
export interface WorkPeriod {
  agent: string;
  task: string;
  worktree: string;
  from: Moment;
  to: Moment | null;
  /** For a late claim: commits after this one count, though made before `from`. */
  since?: string;
}

/** One claim of a task. */
interface Holding {
  task: string;
  agent: string;
  at: string;
  since?: string;
  began?: string;
  worktree: string;
  /** Its position. Later claims rank higher. */
  rank: number;
  isReassigned?: boolean;
}

export interface SavedPeriods {
  periods: SavedList;
  holdings: SavedList;
  ends: number[];
  active: Set<number>;
  current: Map<string, number>;
}

/** Who worked on what, and when. An agent works on the task it claimed last, of those still in active. */
export class WorkPeriods {
  readonly #saved: SavedPeriods | undefined;
  readonly #periods: KeyedList<WorkPeriod>;
  readonly #holdings: KeyedList<Holding>;
  /** When each period ended, in milliseconds, so that the recent ones are found without reading the rest. */
  readonly #ends: number[];
  /** The ranks of the holdings whose task is still worked on. */
  readonly #active: Set<number>;
  /** By agent, the position of its open period. */
  readonly #current: Map<string, number>;

  constructor(saved?: SavedPeriods) {
    this.#saved = saved;
    this.#periods = new KeyedList<WorkPeriod>(
      ({ task, agent }) => [`task ${task}`, `agent ${agent}`],
      saved && earlierIn(saved.periods),
    );
    this.#holdings = new KeyedList<Holding>(({ task }) => [task], saved && earlierIn(saved.holdings));
    this.#ends = saved?.ends ?? [];
    this.#active = saved?.active ?? new Set();
    this.#current = saved?.current ?? new Map<string, number>();
  }

  save(): SavedPeriods {
    return {
      periods: saveList(this.#periods, this.#saved?.periods),
      holdings: saveList(this.#holdings, this.#saved?.holdings),
      ends: this.#ends,
      active: this.#active,
      current: this.#current,
    };
  }

  forget(): void {
    if (!this.#saved) return;
    forgetUnchanged(this.#periods, this.#saved.periods, (position) => this.#ends[position] === Infinity);
    forgetUnchanged(this.#holdings, this.#saved.holdings, (rank) => this.#active.has(rank));
  }

  apply(entry: LedgerEntry): void {
    if (!("task" in entry)) return;
    const latest = this.#holdings.findLast(entry.task);
    const holding = latest?.isReassigned ? undefined : latest;
    if (entry.type === "task_claimed") {
      const { task, by, at, since, began, worktree } = entry;
      const rank = this.#holdings.length;
      if (holding) this.#active.delete(holding.rank);
      this.#active.add(this.#holdings.push({ task, agent: by.agent, at, since, began, worktree, rank }));
      if (holding) this.#settle(holding.agent, entry);
      this.#settle(by.agent, entry);
      return;
    }
    if (!holding) return;
    if (entry.type === "report") {
      // Agents often claim in one folder and work in another.
      holding.worktree = entry.worktree;
      const period = this.current(entry.by.agent);
      if (period?.task === entry.task) period.worktree = entry.worktree;
    }
    holding.isReassigned = (entry.type === "judgment" && entry.record.action === "reassign") || undefined;
    if (!holding.isReassigned && (isWorkedAfter(entry) ?? this.#active.has(holding.rank)))
      this.#active.add(holding.rank);
    else this.#active.delete(holding.rank);
    const at = (entry.type === "task_left" && entry.ended) || entry.at;
    this.#settle(holding.agent, { at, tips: "tips" in entry ? entry.tips : [] });
  }

  /** Reads the whole past. */
  get all(): readonly WorkPeriod[] {
    return this.#periods.all();
  }

  /** Those that are open, or ended no earlier than this. */
  since(at: string): WorkPeriod[] {
    const start = Date.parse(at);
    const positions: number[] = [];
    this.#ends.forEach((end, position) => end < start || positions.push(position));
    return this.#periods.at(positions);
  }

  of(task: string): readonly WorkPeriod[] {
    return this.#periods.under(`task ${task}`);
  }

  current(agent: string): WorkPeriod | null {
    const position = this.#current.get(agent);
    return position === undefined ? null : (this.#periods.at([position])[0] ?? null);
  }

  latest(agent: string): WorkPeriod | undefined {
    return this.#periods.findLast(`agent ${agent}`);
  }

  taskAt(agent: string, at: string): string | null {
    return this.#periods.under(`agent ${agent}`).findLast((period) => covers(period, at))?.task ?? null;
  }

  #settle(agent: string, { at, tips }: Moment): void {
    let next: Holding | undefined;
    for (const holding of this.#holdings.at([...this.#active])) {
      if (holding.agent === agent && holding.rank > (next?.rank ?? -1)) next = holding;
    }
    const current = this.current(agent);
    if (current?.task === next?.task) return;
    if (current) {
      current.to = { at, tips };
      this.#ends[this.#current.get(agent) ?? 0] = Date.parse(at);
    }
    this.#current.delete(agent);
    if (!next) return;
    const { task, since, began, worktree } = next;
    const isNew = next.at === at;
    const late = since && isNew ? { since } : {};
    const period = { agent, task, worktree, from: { at: (isNew && began) || at, tips }, to: null, ...late };
    this.#current.set(agent, this.#periods.push(period));
    this.#ends.push(Infinity);
  }
}

/** Null where the entry changes nothing about that. */
function isWorkedAfter(entry: LedgerEntry): boolean | null {
  if (entry.type === "verification_closed" || entry.type === "task_left" || (entry.type === "report" && entry.submits))
    return false;
  if (entry.type !== "judgment") return null;
  const { action, stage } = entry.record;
  if (action === "cancel") return false;
  return entry.moves.length > 0 || action === "reopen" ? (entry.moves.at(-1) ?? stage) === "active" : null;
}

export function covers({ from, to }: WorkPeriod, at: string): boolean {
  return from.at <= at && (to === null || at < to.at);
}
