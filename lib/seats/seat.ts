export const ADMIN = "ADMIN";
/** Recorded as the seat of an agent that holds none. */
export const UNBOUND = "unbound";

export type Channel = "cli" | "dashboard" | "mcp";

/** Who is calling. An agent that we cannot tell apart from others has no id, and is still never ADMIN. */
export type Caller =
  { kind: "admin"; channel: Channel } | { kind: "agent"; id: string | null; tool: string | null; channel: Channel };

/** Who did something, as recorded. For the person, agent and seat are both ADMIN. */
export interface Actor {
  agent: string;
  seat: string;
  channel: Channel;
}

export interface Presence {
  agent: string;
  tool: string | null;
  /** What its last event says. The page turns a long silence into "quiet". */
  state: "working" | "waiting" | "ended" | "unseen";
  lastSeen: string | null;
}

export interface Seat {
  seat: string;
  role: string;
  /** The leader's seat, the only one that judges. */
  judges: boolean;
  holder: string | null;
  presence: Presence | null;
  task: { name: string; id: string; since: string } | null;
}

export interface Seats {
  seats: Seat[];
  unbound: Presence[];
  conflicts: Conflict[];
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
