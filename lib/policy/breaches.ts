import { leaseBreaches } from "@/lib/leases/breaches";
import type { Lease } from "@/lib/leases/lease";
import type { Settings } from "@/lib/settings/settings";
import { code, listed } from "@/lib/text/words";
import type { Action, Post, Reading } from "./action";
import { protectedBreaches, shellRewriteBreaches, taskFileBreaches, unboundBreaches } from "./breaches-of-paths";
import type { Breach, Verdict } from "./verdict";

/** An action, with all that the rules need to know around it. */
export interface Scene {
  action: Action;
  reading: Reading;
  post: Post;
  leases: readonly Lease[];
  settings: Settings;
  /** Of the files that it replaces, those that were changed since this agent read them. */
  stale: readonly OthersChange[];
}

export interface OthersChange {
  path: string;
  /** The other agent, as people know it. */
  by: string;
}

/** The rules that no approval lifts. */
export function breachesOf({ action, reading, post, leases, settings, stale }: Scene): Breach[] {
  return [
    ...unboundBreaches(reading, post),
    ...protectedBreaches(reading, post, settings),
    ...taskFileBreaches(reading),
    ...leaseBreaches(action, reading, post, leases, settings),
    ...(action.kind === "shell" ? shellRewriteBreaches(reading, settings) : []),
    ...stale.map(staleBreach),
  ];
}

function staleBreach({ path, by }: OthersChange): Breach {
  return {
    kind: "stale",
    reason: `${by} changed ${code(path)} and you have not read it since, so this would drop that change. Read the file, then write it again.`,
  };
}

export function needsApproval({ colour }: Reading): boolean {
  return colour === "red" || colour === "unknown";
}

export function approvalBreach({ colour, why }: Reading): Breach {
  return { kind: "red", reason: `${why} ${colour === "red" ? "A red" : "An unknown"} action needs ADMIN's approval.` };
}

/** Throwing away one's own work is one's own affair. Throwing away another agent's is red. */
export function withLosses(reading: Reading, losses: readonly OthersChange[]): Reading {
  if (losses.length === 0 || reading.colour === "red") return reading;
  const work = listed(losses.map(({ path, by }) => `${code(path)} by ${by}`));
  return {
    ...reading,
    colour: "red",
    rule: "others_work",
    why: `It discards another agent's uncommitted work: ${work}.`,
  };
}

/** What the agent is told. */
export function denialOf({ breaches = [] }: Verdict): string {
  return ["Holdpoint denied this call, and it was not run.", ...new Set(breaches.map(({ reason }) => reason))].join(
    "\n",
  );
}
