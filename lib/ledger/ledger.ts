import { ADMIN } from "@/lib/seats/seat";
import type { LedgerEntry } from "./entry";
import { Stints } from "./stints";

/** What Holdpoint itself witnessed, folded entry by entry. */
export class Ledger {
  readonly entries: LedgerEntry[] = [];
  readonly stints = new Stints();
  /** Seat to agent. */
  readonly holders = new Map<string, string>();
  /** The text of holdpoint.yaml as ADMIN last accepted it. */
  settingsText: string | null = null;
  readonly #byTask = new Map<string, LedgerEntry[]>();
  readonly #seatings: { agent: string; seat: string | null; at: string }[] = [];

  constructor(entries: Iterable<LedgerEntry> = []) {
    for (const entry of entries) this.apply(entry);
  }

  apply(entry: LedgerEntry): void {
    this.entries.push(entry);
    this.stints.apply(entry);
    if ("task" in entry) this.#byTask.set(entry.task, [...this.about(entry.task), entry]);
    if (entry.type === "settings") this.settingsText = entry.text;
    if (entry.type === "seat_assigned") {
      this.holders.set(entry.seat, entry.agent);
      this.#seatings.push({ agent: entry.agent, seat: entry.seat, at: entry.at });
    }
    if (entry.type === "seat_vacated") {
      this.holders.delete(entry.seat);
      this.#seatings.push({ agent: entry.agent, seat: null, at: entry.at });
    }
  }

  about(task: string): readonly LedgerEntry[] {
    return this.#byTask.get(task) ?? [];
  }

  seatOf(agent: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return [...this.holders].find(([, holder]) => holder === agent)?.[0] ?? null;
  }

  seatAt(agent: string, at: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return this.#seatings.findLast((seating) => seating.agent === agent && seating.at <= at)?.seat ?? null;
  }

  /** Every agent that ever held a seat. */
  agents(): Set<string> {
    return new Set(this.#seatings.map(({ agent }) => agent));
  }
}
