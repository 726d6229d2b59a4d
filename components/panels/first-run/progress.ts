import type { Presence, Seat, Seats } from "@/lib/seats/seat";

/** How far a workspace has come, by what was observed. Naming an agent in `seat assign` does not show that it runs. */
export interface Progress {
  /** An agent whose events have arrived. */
  heard: Presence | null;
  /** A seat that such an agent holds. */
  seated: Seat | null;
  /** One that could take a seat now. */
  newcomer: Presence | null;
  hasTask: boolean;
}

export function progressOf({ seats, unbound }: Seats, hasTask: boolean): Progress {
  const seated = seats.find(({ presence }) => presence?.lastSeen) ?? null;
  const heard = unbound.filter(({ lastSeen }) => lastSeen);
  const newcomer = heard.find(({ state }) => state !== "ended") ?? null;
  return { heard: seated?.presence ?? newcomer ?? heard[0] ?? null, seated, newcomer, hasTask };
}
