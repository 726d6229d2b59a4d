export const ADMIN = "ADMIN";
/** Recorded as the seat of an agent that holds none. */
export const UNBOUND = "unbound";

export type Channel = "cli" | "dashboard" | "mcp";

/** Who is calling. An agent that we cannot tell apart from others has no id, and is still never ADMIN. */
export type Caller =
  | { kind: "admin"; channel: Channel; processes?: Ancestor[] }
  | { kind: "agent"; id: string | null; tool: string | null; channel: Channel; processes?: Ancestor[] };

/** A process above the caller's. A caller with no id has them, nearest first. */
export interface Ancestor {
  /** Its id with its start time, since ids are used again. */
  key: string;
  commandLine: string;
}

/** Who did something, as recorded. For the person, agent and seat are both ADMIN. */
export interface Actor {
  agent: string;
  seat: string;
  channel: Channel;
}

/** Holdpoint itself, carrying out ADMIN's standing orders. */
export const SYSTEM: Actor = { agent: "SYSTEM", seat: "SYSTEM", channel: "cli" };

/** `PM.TEMP` is a slot under the role `PM`. */
export function seatRole(seat: string): string {
  return seat.split(".", 1)[0] ?? seat;
}

/** A task for a role may be taken by any of its slots; a task for a slot, by that slot alone. */
export function isAddressedTo(addressee: string, seat: string): boolean {
  return addressee === seat || addressee === seatRole(seat) || seatRole(addressee) === "TEAM";
}

/** No agent may go by these, or its records would read as the person's. */
export function isReservedName(agent: string): boolean {
  return /^(admin|system|unknown)$/i.test(agent);
}

/** A conversation's id is long. Its first characters do here, and in commands too. */
export function withShortIds(text: string): string {
  return text.replace(/\b([0-9a-f]{8})[0-9a-f-]{24,}/g, "$1");
}
