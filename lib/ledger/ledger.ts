import { ADMIN } from "@/lib/base/actor";
import { addUnder } from "@/lib/base/lists";
import type { EntryOf, LedgerEntry } from "./entry";
import { keysOf, namesIn, seriesOf } from "./entry-keys";
import { type Earlier, KeyedList, type SavedKeys } from "./keyed-list";
import { type SavedTurns, TurnLog } from "./turns";
import { type SavedPeriods, WorkPeriods } from "./work-periods";

/** What a ledger's entries add up to, without the entries. */
export interface SavedLedger {
  length: number;
  keys: SavedKeys;
  periods: SavedPeriods;
  turns: SavedTurns;
  /** Every other public field. */
  fields: object;
}

/**
 * What Holdpoint itself witnessed, folded entry by entry. It may go on from a saved state, and then reads an earlier
 * entry only when that is asked for.
 */
export class Ledger {
  readonly periods: WorkPeriods;
  readonly turnLog: TurnLog;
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
  /** Every start of an agent, oldest first. */
  readonly starts: EntryOf<"agent_started">[] = [];
  /** The tasks that were claimed or judged, and were neither left nor decided since. */
  readonly undecided = new Set<string>();
  /** The sessions' tasks that need nobody any more. They stay in active, and pile up there. */
  readonly retired = new Set<string>();
  /** A conversation's id, to its agent. */
  readonly aliases = new Map<string, string>();
  /** By agent. */
  readonly seatings = new Map<string, { seat: string | null; at: string; by: string }[]>();
  /** For every agent that ever held a seat, the time of its latest seating or command. */
  readonly lastHeard = new Map<string, string>();
  /** For each day that an entry speaks of, the position of the first that does. */
  readonly dayStarts = new Map<string, number>();
  /** The latest time that any entry bears. */
  latestAt = "";
  readonly #entries: KeyedList<LedgerEntry>;

  constructor(entries: Iterable<LedgerEntry> = [], saved?: SavedLedger & Pick<Earlier<LedgerEntry>, "read">) {
    Object.assign(this, saved?.fields);
    this.#entries = new KeyedList(keysOf, saved);
    this.periods = new WorkPeriods(saved?.periods);
    this.turnLog = saved ? TurnLog.restore(saved.turns) : new TurnLog();
    for (const entry of entries) this.apply(entry);
  }

  /** It shares objects with this ledger, so it must be stored at once. */
  save(): SavedLedger {
    const { periods, turnLog, ...fields } = this;
    const entries = this.#entries;
    return { length: entries.length, keys: entries.saveKeys(), periods: periods.save(), turns: turnLog.save(), fields };
  }

  apply(entry: LedgerEntry): void {
    const position = this.#entries.push(entry);
    for (const at of entry.type === "judgment" ? [entry.at, entry.record.at] : [entry.at])
      if (!this.dayStarts.has(at.slice(0, 10))) this.dayStarts.set(at.slice(0, 10), position);
    if (entry.at > this.latestAt) this.latestAt = entry.at;
    this.periods.apply(entry);
    this.turnLog.apply(entry);
    if (this.lastHeard.has(entry.by.agent)) this.lastHeard.set(entry.by.agent, entry.at);
    if (entry.type === "task_left" && entry.retired) this.retired.add(entry.task);
    else if ("task" in entry) this.retired.delete(entry.task);
    switch (entry.type) {
      case "settings":
        this.settingsText = entry.text;
        break;
      case "seat_assigned":
        this.holders.set(entry.seat, entry.agent);
        this.#noteSeating(entry.seat, entry);
        break;
      case "seat_vacated":
        this.holders.delete(entry.seat);
        this.#noteSeating(null, entry);
        break;
      case "seat_declared":
        this.conflicts.push({ seat: entry.seat, agent: entry.agent, at: entry.at });
        break;
      case "conflict_ended":
        this.conflicts = this.conflicts.filter(({ seat, agent }) => seat !== entry.seat || agent !== entry.agent);
        break;
      case "alias":
        for (const [alias, agent] of this.aliases) if (agent === entry.alias) this.aliases.set(alias, entry.agent);
        this.aliases.set(entry.alias, entry.agent);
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
      case "agent_started":
        this.starts.push(entry);
        break;
      case "task_claimed":
        this.undecided.add(entry.task);
        break;
      case "task_left":
      case "verification_closed":
        this.undecided.delete(entry.task);
        break;
      case "judgment":
        if (entry.record.action === "accept" || entry.record.action === "cancel") this.undecided.delete(entry.task);
        else this.undecided.add(entry.task);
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

  /** How many entries it has. */
  get length(): number {
    return this.#entries.length;
  }

  /** Reads the whole past. What runs often asks one of the narrower questions below. */
  get entries(): LedgerEntry[] {
    return this.#entries.all();
  }

  about(task: string): readonly LedgerEntry[] {
    return this.#entries.under(`task ${task}`);
  }

  /** Every task that has an entry, oldest first. */
  tasks(): string[] {
    return this.#entries.keysFrom("task ").map((key) => key.slice("task ".length));
  }

  /** The entries of some tasks and those of none, oldest first. */
  narrowedTo(tasks: Iterable<string>): LedgerEntry[] {
    const keys = ["no task", ...Array.from(tasks, (task) => `task ${task}`)];
    return this.#entries.at(keys.flatMap((key) => this.#entries.positions(key)).sort((a, b) => a - b));
  }

  /** At least those that were made, or whose judgment was, from a time on. A clock may have been set back since. */
  since(at: string): LedgerEntry[] {
    const starts = [...this.dayStarts].flatMap(([day, start]) => (day >= at.slice(0, 10) ? start : []));
    return this.latest(this.length - starts.reduce((a, b) => Math.min(a, b), this.length));
  }

  /** The entries that name a REPORT or a REVIEW as their own. */
  filing(name: string): readonly EntryOf<"report" | "judgment">[] {
    return this.#entries.under(`file ${name}`) as EntryOf<"report" | "judgment">[];
  }

  hasFiled(name: string): boolean {
    return this.#entries.positions(`file ${name}`).length > 0;
  }

  /** Lets go of the earlier entries that were read. They are read again when they are asked for. */
  forget(): void {
    this.#entries.forget();
    this.periods.forget();
  }

  /** The last so many of one type, oldest first. */
  latestOfType<Type extends LedgerEntry["type"]>(type: Type, count: number): EntryOf<Type>[] {
    return this.#entries.at(this.#entries.positions(`type ${type}`).slice(-count)) as EntryOf<Type>[];
  }

  ofType<Type extends LedgerEntry["type"]>(...types: Type[]): EntryOf<Type>[] {
    const positions = types.flatMap((type) => this.#entries.positions(`type ${type}`));
    return this.#entries.at(positions.sort((a, b) => a - b)) as EntryOf<Type>[];
  }

  findLast<Type extends LedgerEntry["type"]>(
    type: Type,
    isWanted: (entry: EntryOf<Type>) => boolean,
  ): EntryOf<Type> | undefined {
    const found = this.#entries.findLast(`type ${type}`, (entry) => isWanted(entry as EntryOf<Type>));
    return found as EntryOf<Type> | undefined;
  }

  /** The last so many, oldest first. */
  latest(count: number): LedgerEntry[] {
    const { length } = this.#entries;
    const first = Math.max(0, length - count);
    return this.#entries.at(Array.from({ length: length - first }, (_, index) => first + index));
  }

  /** The last so many that an agent made of one type, oldest first. */
  latestBy<Type extends LedgerEntry["type"]>(agent: string, type: Type, count = 1): EntryOf<Type>[] {
    return this.#entries.at(this.#entries.positions(`${type} by ${agent}`).slice(-count)) as EntryOf<Type>[];
  }

  lastBy(agent: string): LedgerEntry | undefined {
    return this.#entries.findLast(`by ${agent}`);
  }

  /** The tasks that reported a commit, or for which landing made it. */
  tasksWithCommit(hash: string): string[] {
    return this.#entries.under(`commit ${hash}`).flatMap((entry) => ("task" in entry ? entry.task : []));
  }

  /** The envelopes that it names, of those whose name begins with a type and a day, such as TASK-20260805. */
  namesFrom(series: string): string[] {
    const names = this.#entries.under(`names ${series}`).flatMap(namesIn);
    return names.filter((name) => seriesOf(name) === series);
  }

  /** Judgments that an agent made on incomplete evidence. */
  overrides(): readonly EntryOf<"judgment">[] {
    return this.#entries.under("override") as EntryOf<"judgment">[];
  }

  /** The latest so many judgments that cancelled a task. */
  cancellations(count: number): EntryOf<"judgment">[] {
    return this.#entries.at(this.#entries.positions("cancel").slice(-count)) as EntryOf<"judgment">[];
  }

  /** Attempts to land that moved nothing. */
  failedLandings(): readonly EntryOf<"landing">[] {
    return this.#entries.under("failed landing") as EntryOf<"landing">[];
  }

  /** The agent that goes by this id, its own or one of its conversations'. */
  resolveAgent(id: string): string {
    return this.aliases.get(id) ?? id;
  }

  currentSeat(agent: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return [...this.holders].find(([, holder]) => holder === agent)?.[0] ?? null;
  }

  seatAt(agent: string, at: string): string | null {
    if (agent === ADMIN) return ADMIN;
    return this.seatings.get(agent)?.findLast((seating) => seating.at <= at)?.seat ?? null;
  }

  /** Every agent that ever held a seat, or has declared one. Given `since`, not those that were silent from then on. */
  agents(since = ""): Set<string> {
    const heard = [...this.lastHeard].flatMap(([agent, at]) => (at >= since ? agent : []));
    return new Set([...heard, ...this.conflicts.map(({ agent }) => agent)]);
  }

  #noteSeating(seat: string | null, { agent, at, by }: EntryOf<"seat_assigned" | "seat_vacated">): void {
    addUnder(this.seatings, agent, { seat, at, by: by.agent });
    this.lastHeard.set(agent, at);
  }
}

/** The key's check passed, or failed only in other old tests. */
function showsPassing({ passed, findings }: EntryOf<"proof">, key: string): boolean {
  const [, check = ""] = key.split(" ");
  const old = findings.find((found) => found.kind === "already_failing" && found.check === check);
  return passed.includes(check) || (old !== undefined && !old.keys.includes(key));
}
