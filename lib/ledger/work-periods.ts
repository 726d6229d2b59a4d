import { addUnder } from "@/lib/base/lists";
import type { EntryOf, LedgerEntry, Moment } from "./entry";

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

interface Holding {
  claim: EntryOf<"task_claimed">;
  worktree: string;
  /** Later claims rank higher. */
  rank: number;
}

/** Who worked on what, and when. An agent works on the task it claimed last, of those still in active. */
export class WorkPeriods {
  readonly all: WorkPeriod[] = [];
  readonly #holdings = new Map<string, Holding>();
  /** The holdings whose task is still worked on. */
  readonly #active = new Set<Holding>();
  readonly #byTask = new Map<string, WorkPeriod[]>();
  readonly #current = new Map<string, WorkPeriod>();
  readonly #byAgent = new Map<string, WorkPeriod[]>();
  #claims = 0;

  apply(entry: LedgerEntry): void {
    if (!("task" in entry)) return;
    const holding = this.#holdings.get(entry.task);
    if (entry.type === "task_claimed") {
      const taken = { claim: entry, worktree: entry.worktree, rank: this.#claims++ };
      if (holding) this.#active.delete(holding);
      this.#holdings.set(entry.task, taken);
      this.#active.add(taken);
      if (holding) this.#settle(holding.claim.by.agent, entry);
      this.#settle(entry.by.agent, entry);
      return;
    }
    if (!holding) return;
    if (entry.type === "report") {
      // Agents often claim in one folder and work in another.
      holding.worktree = entry.worktree;
      const period = this.#current.get(entry.by.agent);
      if (period?.task === entry.task) period.worktree = entry.worktree;
    }
    const isReassigned = entry.type === "judgment" && entry.record.action === "reassign";
    if (isReassigned) this.#holdings.delete(entry.task);
    if (!isReassigned && (isWorkedAfter(entry) ?? this.#active.has(holding))) this.#active.add(holding);
    else this.#active.delete(holding);
    const at = (entry.type === "task_left" && entry.ended) || entry.at;
    this.#settle(holding.claim.by.agent, { at, tips: "tips" in entry ? entry.tips : [] });
  }

  of(task: string): WorkPeriod[] {
    return this.#byTask.get(task) ?? [];
  }

  current(agent: string): WorkPeriod | null {
    return this.#current.get(agent) ?? null;
  }

  taskAt(agent: string, at: string): string | null {
    return this.#byAgent.get(agent)?.findLast((period) => covers(period, at))?.task ?? null;
  }

  #settle(agent: string, { at, tips }: Moment): void {
    let next: Holding | undefined;
    for (const holding of this.#active) {
      if (holding.claim.by.agent === agent && holding.rank > (next?.rank ?? -1)) next = holding;
    }
    const current = this.#current.get(agent);
    if (current?.task === next?.claim.task) return;
    if (current) current.to = { at, tips };
    this.#current.delete(agent);
    if (!next) return;
    const { task, since, began } = next.claim;
    const isNew = next.claim.at === at;
    const late = since && isNew ? { since } : {};
    const period = {
      agent,
      task,
      worktree: next.worktree,
      from: { at: (isNew && began) || at, tips },
      to: null,
      ...late,
    };
    this.#current.set(agent, period);
    this.all.push(period);
    addUnder(this.#byTask, task, period);
    addUnder(this.#byAgent, agent, period);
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
