import type { Presence } from "./seat";

const QUIET_AFTER_MS = 5 * 60_000;

type Liveness = Presence["state"] | "prompt" | "quiet";

/** What an agent's last event says, once the time since then is counted. */
export function getLiveness({ state, lastSeen, asks }: Presence, now: number): Liveness {
  if (lastSeen === null) return "unseen";
  if (asks !== null) return "prompt";
  return state === "working" && now - Date.parse(lastSeen) > QUIET_AFTER_MS ? "quiet" : state;
}
