import type { EntryOf } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";

/** A counter, by its latest claim. */
export interface Counter {
  name: string;
  number: number;
  holder: string;
  /** The seat that it was claimed from. */
  seat: string;
  note: string;
  at: string;
}

export function toCounter({ counter, number, by, note, at }: EntryOf<"number_claimed">): Counter {
  return { name: counter, number, holder: by.agent, seat: by.seat, note, at };
}

export function listCounters({ counters }: Ledger): Counter[] {
  return [...counters.values()].map(toCounter).sort((a, b) => a.name.localeCompare(b.name));
}

/** `start` is only a floor, so every agent may pass the same one. */
export function nextNumber(name: string, start: number | undefined, { counters }: Ledger): number {
  const last = counters.get(name)?.number;
  return last === undefined ? (start ?? 1) : Math.max(last + 1, start ?? 0);
}
