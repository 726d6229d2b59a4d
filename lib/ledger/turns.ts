import { ADMIN } from "@/lib/base/actor";
import { addUnder } from "@/lib/base/lists";
import type { TurnOutcome } from "./entries/team";
import type { EntryOf, LedgerEntry } from "./entry";

/** One run of a seat's agent, on one task. */
export interface Turn {
  seat: string;
  task: string;
  job: EntryOf<"turn_started">["job"];
  /** Its place among the seat's turns on this task. */
  number: number;
  /** 1, and one more for each fruitless turn right before it. */
  attempt: number;
  startedAt: string;
  log: string | null;
  /** `lost` when the runtime ended without recording how. */
  end: { at: string | null; outcome: TurnOutcome | "lost"; detail: string } | null;
}

/** What a seat has spent on a task since ADMIN last lifted its limits. */
export interface TurnCount {
  /** Those that ran to an end. One that the person stopped does not count. */
  turns: number;
  /** Fruitless turns in a row, since the latest judgment. */
  failures: number;
  last: Turn | null;
  limit: EntryOf<"limit_reached"> | null;
}

const NOTHING_SPENT: TurnCount = { turns: 0, failures: 0, last: null, limit: null };

export const LOST = { at: null, outcome: "lost", detail: "" } as const;

export interface SavedTurns extends Pick<TurnLog, "run" | "paused"> {
  turns: Map<string, Turn[]>;
  tallies: Map<string, Map<string, TurnCount>>;
  limits: Set<EntryOf<"limit_reached">>;
}

/** What the team's runtime has recorded, folded entry by entry. */
export class TurnLog {
  /** The latest start that no stop followed. Only the runtime's lock tells whether it still lives. */
  run: EntryOf<"team_started"> | null = null;
  readonly paused = new Set<string>();
  /** By seat. */
  #turns = new Map<string, Turn[]>();
  /** By task, then seat. */
  #tallies = new Map<string, Map<string, TurnCount>>();
  #limits = new Set<EntryOf<"limit_reached">>();

  static restore({ turns, tallies, limits, ...open }: SavedTurns): TurnLog {
    const log = Object.assign(new TurnLog(), open);
    [log.#turns, log.#tallies, log.#limits] = [turns, tallies, limits];
    return log;
  }

  save(): SavedTurns {
    return { run: this.run, paused: this.paused, turns: this.#turns, tallies: this.#tallies, limits: this.#limits };
  }

  apply(entry: LedgerEntry): void {
    switch (entry.type) {
      case "team_started":
      case "team_stopped":
        this.run = entry.type === "team_started" ? entry : null;
        for (const seat of this.#turns.keys()) this.#abandon(seat);
        break;
      case "turn_started":
        this.#start(entry);
        break;
      case "turn_ended":
        this.#end(entry);
        break;
      case "limit_reached":
        this.#update(entry, { limit: entry });
        break;
      case "limit_lifted":
        this.#update(entry, NOTHING_SPENT);
        break;
      case "judgment":
        for (const seat of this.#tallies.get(entry.task)?.keys() ?? [])
          this.#update({ seat, task: entry.task }, entry.by.seat === ADMIN ? NOTHING_SPENT : { failures: 0 });
        break;
      case "seat_paused":
        this.paused.add(entry.seat);
        break;
      case "seat_resumed":
        this.paused.delete(entry.seat);
        break;
      default:
    }
  }

  /** Oldest first. */
  seatTurns(seat: string): readonly Turn[] {
    return this.#turns.get(seat) ?? [];
  }

  /** The turn that began and has no recorded end. */
  openTurn(seat: string): Turn | null {
    const turn = this.seatTurns(seat).at(-1);
    return turn && !turn.end ? turn : null;
  }

  tally(seat: string, task: string): TurnCount {
    return this.#tallies.get(task)?.get(seat) ?? NOTHING_SPENT;
  }

  /** Those that were reached and not lifted, oldest first. */
  limits(): EntryOf<"limit_reached">[] {
    return [...this.#limits];
  }

  #start({ seat, task, job, at, log = null }: EntryOf<"turn_started">): void {
    this.#abandon(seat);
    const { turns, failures } = this.tally(seat, task);
    const turn = { seat, task, job, number: turns + 1, attempt: failures + 1, startedAt: at, log, end: null };
    addUnder(this.#turns, seat, turn);
    // A limit that was raised in the settings is over with the next turn.
    this.#update(turn, { last: turn, limit: null });
  }

  #end({ seat, task, at, outcome, detail, log }: EntryOf<"turn_ended">): void {
    const turn = this.openTurn(seat);
    if (turn?.task !== task) return;
    turn.end = { at, outcome, detail };
    turn.log = log ?? turn.log;
    if (outcome === "stopped") return;
    const { turns, failures } = this.tally(seat, task);
    this.#update(turn, { turns: turns + 1, failures: outcome === "progress" ? 0 : failures + 1 });
  }

  #abandon(seat: string): void {
    const turn = this.openTurn(seat);
    if (turn) turn.end = LOST;
  }

  #update({ seat, task }: { seat: string; task: string }, change: Partial<TurnCount>): void {
    const before = this.tally(seat, task);
    const after = { ...before, ...change };
    this.#tallies.set(task, (this.#tallies.get(task) ?? new Map<string, TurnCount>()).set(seat, after));
    if (before.limit) this.#limits.delete(before.limit);
    if (after.limit) this.#limits.add(after.limit);
  }
}
