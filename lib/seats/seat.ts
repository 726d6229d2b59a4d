export const ADMIN = "ADMIN";
/** Recorded as the seat of an agent that holds none. */
export const UNBOUND = "unbound";

export type Channel = "cli" | "dashboard" | "mcp";

/** Who is calling. An agent that we cannot tell apart from others has no id, and is still never ADMIN. */
export type Caller =
  | { kind: "admin"; channel: Channel }
  | {
      kind: "agent";
      id: string | null;
      tool: string | null;
      channel: Channel;
      /** For one with no id: the processes above it, nearest first. */
      processes?: string[];
    };

/** Who did something, as recorded. For the person, agent and seat are both ADMIN. */
export interface Actor {
  agent: string;
  seat: string;
  channel: Channel;
}

/** Holdpoint itself, carrying out ADMIN's standing orders. */
export const SYSTEM: Actor = { agent: "SYSTEM", seat: "SYSTEM", channel: "cli" };

/** `stale` means that the agent has changed files since the run. */
export type CheckState = "passed" | "failed" | "unknown" | "stale" | "not_run";

export interface Presence {
  agent: string;
  tool: string | null;
  /** What its last event says. The page turns a long silence into "quiet". */
  state: "working" | "waiting" | "ended" | "unseen";
  lastSeen: string | null;
  /** What it is waiting for at a prompt, if it is. */
  asks: string | null;
  /** Its own words, cut short. */
  lastMessage: { text: string; at: string } | null;
  /** Each of the project's checks, by this agent's latest run of it. */
  checks: { name: string; state: CheckState }[];
}

export interface Seat {
  seat: string;
  role: string;
  /** The leader's seat, the only one that judges. */
  judges: boolean;
  holder: string | null;
  presence: Presence | null;
  task: { name: string; id: string; since: string } | null;
  /** The names of its holder's leases. */
  leases: string[];
}

export interface Seats {
  seats: Seat[];
  /** `mayContinue` holds the seats whose holder, of the same tool, has ended. */
  unbound: (Presence & { mayContinue: string[] })[];
  conflicts: Conflict[];
  /** ADMIN's commands that were typed in an agent's shell. */
  requests: { id: string; at: string; agent: string; line: string }[];
}

/** An agent declared a seat that it was not given. */
export interface Conflict {
  seat: string;
  agent: string;
  holder: string | null;
  at: string;
}

/** `PM.TEMP` is a slot under the role `PM`. */
export function roleOf(seat: string): string {
  return seat.split(".", 1)[0] ?? seat;
}

/** A task for a role may be taken by any of its slots; a task for a slot, by that slot alone. */
export function isAddressedTo(addressee: string, seat: string): boolean {
  return addressee === seat || addressee === roleOf(seat) || roleOf(addressee) === "TEAM";
}

/** No agent may go by these, or its records would read as the person's. */
export function isReservedName(agent: string): boolean {
  return /^(admin|system|unknown)$/i.test(agent);
}
