import { ADMIN } from "@/lib/base/actor";
import { addUnder } from "@/lib/base/lists";
import type { EntryOf, LedgerEntry } from "./entry";
import { TurnLog } from "./turns";
import { WorkPeriods } from "./work-periods";

/** What Holdpoint itself witnessed, folded entry by entry. */
export class Ledger {
  readonly entries: LedgerEntry[] = [];
  readonly periods = new WorkPeriods();
  readonly turnLog = new TurnLog();
  /** Seat to agent. */
  readonly holders = new Map<string, string>();
  /** Those not yet answered, by id. */
  readonly requests = new Map<string, EntryOf<"request">>();
  /** Those that are held, by name. */
  readonly leases = new Map<string, EntryOf<"lease_taken">>();
  /** Each counter's latest claim. */
  readonly counters = new Map<string, EntryOf<"number_claimed">>();
  /** Open declarations of seats that were not given. */
  conflicts: { seat: string; agent: string; at: string }[] = [];
  /** The keys of tests that fail on the base, from a judge's allowing them until they pass. */
  readonly knownFailures = new Set<string>();
  /** One that began, and has no recorded end. */
  openLanding: EntryOf<"landing_begun"> | null = null;
  /** The text of holdpoint.yaml as ADMIN last accepted it. */
  settingsText: string | null = null;
  readonly #byTask = new Map<string, LedgerEntry[]>();
  readonly #aliases = new Map<string, string>();
  /** By agent. */
  readonly #seatings = new Map<string, { seat: string | null; at: string }[]>();

  constructor(entries: Iterable<LedgerEntry> = []) {
    for (const entry of entries) this.apply(entry);
  }

  apply(entry: LedgerEntry): void {
    this.entries.push(entry);
    this.periods.apply(entry);
    this.turnLog.apply(entry);
    if ("task" in entry) addUnder(this.#byTask, entry.task, entry);
    switch (entry.type) {
      case "settings":
        this.settingsText = entry.text;
        break;
      case "seat_assigned":
        this.holders.set(entry.seat, entry.agent);
        addUnder(this.#seatings, entry.agent, { seat: entry.seat, at: entry.at });
        break;
      case "seat_vacated":
        this.holders.delete(entry.seat);
        addUnder(this.#seatings, entry.agent, { seat: null, at: entry.at });
        break;
      case "seat_declared":
        this.conflicts.push({ seat: entry.seat, agent: entry.agent, at: entry.at });
        break;
      case "conflict_ended":
        this.conflicts = this.conflicts.filter(({ seat, agent }) => seat !== entry.seat || agent !== entry.agent);
        break;
      case "alias":
        for (const [alias, agent] of this.#aliases) if (agent === entry.alias) this.#aliases.set(alias, entry.agent);
        this.#aliases.set(entry.alias, entry.agent);
        break;
      case "request":
        this.requests.set(entry.request, entry);
        break;
      case "request_answered":
        this.requests.delete(entry.request);
        break;
      case "lease_taken":
        this.leases.set(entry.name, { ...entry, at: this.leases.get(entry.name)?.at ?? entry.at });
        break;
      case "lease_dropped":
        this.leases.delete(entry.name);
        break;
      case "number_claimed":
        this.counters.set(entry.counter, entry);
        break;
      case "judgment":
        for (const key of entry.record.allowed ?? [])
          if (key.startsWith("already_failing ")) this.knownFailures.add(key);
        break;
      case "landing_begun":
      case "landing":
        this.openLanding = entry.type === "landing_begun" ? entry : null;
        break;
      case "proof":
        for (const key of this.knownFailures) if (showsPassing(entry, key)) this.knownFailures.delete(key);
        break;
      default:
    }
  }

  about(task: string): readonly LedgerEntry[] {
    return this.#byTask.get(task) ?? [];
  }

  /** The agent that goes by this id, its own or one of its conversations'. */
  resolveAgent(id: string): string {
    return this.#aliases.get(id) ?? id;
  }

  currentSeat(agent: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return [...this.holders].find(([, holder]) => holder === agent)?.[0] ?? null;
  }

  seatAt(agent: string, at: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return this.#seatings.get(agent)?.findLast((seating) => seating.at <= at)?.seat ?? null;
  }

  /** Every agent that ever held a seat, or has declared one. */
  agents(): Set<string> {
    return new Set([...this.#seatings.keys(), ...this.conflicts.map(({ agent }) => agent)]);
  }
}

/** The key's check passed, or failed only in other old tests. */
function showsPassing({ passed, findings }: EntryOf<"proof">, key: string): boolean {
  const [, check = ""] = key.split(" ");
  const old = findings.find((found) => found.kind === "already_failing" && found.check === check);
  return passed.includes(check) || (old !== undefined && !old.keys.includes(key));
}
