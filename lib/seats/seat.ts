import type { CheckState } from "@/lib/evidence/checks/runs";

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
