import type { Action, Assignment, Reading } from "@/lib/activity/action";
import type { Breach, GuardDecision } from "@/lib/activity/guard-decision";
import { code, listed } from "@/lib/base/words";
import type { Lease } from "@/lib/ledger/leases";
import type { Settings } from "@/lib/settings/settings";
import { protectedBreaches, shellRewriteBreaches, taskFileBreaches, unboundBreaches } from "./breaches-of-paths";
import { leaseBreaches } from "./lease-breaches";

/** An action, with all that the rules need to know around it. */
interface BreachInput {
  action: Action;
  reading: Reading;
  assignment: Assignment;
  leases: readonly Lease[];
  settings: Settings;
  /** Whether an agent with no seat is kept to `_inbox/`. */
  quarantined?: boolean;
  /** Of the files that it replaces, those that were changed since this agent read them. */
  stale: readonly OthersChange[];
}

export interface OthersChange {
  path: string;
  /** The other agent, as people know it, or `SOMEONE_ELSE`. */
  by: string;
}

/** Whoever made a change that no hook saw. */
export const SOMEONE_ELSE = "the user or another program";

/** The rules that no approval lifts. */
export function findBreaches({
  action,
  reading,
  assignment,
  leases,
  settings,
  stale,
  quarantined,
}: BreachInput): Breach[] {
  return [
    ...(quarantined ? unboundBreaches(reading, assignment) : []),
    ...protectedBreaches(reading, assignment, settings),
    ...taskFileBreaches(reading),
    ...leaseBreaches(action, reading, assignment, leases, settings),
    ...(action.kind === "shell" ? shellRewriteBreaches(reading, settings) : []),
    ...stale.map(staleBreach),
  ];
}

function staleBreach({ path, by }: OthersChange): Breach {
  return {
    kind: "stale",
    reason: `${by.replace(/^the /, "The ")} changed ${code(path)} and you have not read it since, so this would drop that change. Read the file, then write it again.`,
  };
}

export function needsApproval({ colour }: Reading): boolean {
  return colour === "red" || colour === "unknown";
}

export function approvalBreach({ colour, why }: Reading): Breach {
  return { kind: "red", reason: `${why} ${colour === "red" ? "A red" : "An unknown"} action needs ADMIN's approval.` };
}

/** Throwing away one's own work is one's own affair. Throwing away anyone else's is red. */
export function withLosses(reading: Reading, losses: readonly OthersChange[]): Reading {
  if (losses.length === 0 || reading.colour === "red") return reading;
  const work = listed(
    losses.map(({ path, by }) => `${code(path)} by ${by}`),
    5,
  );
  return {
    ...reading,
    colour: "red",
    rule: "others_work",
    why: `It discards uncommitted work that is not yours: ${work}. Name only your own files.`,
  };
}

/** What the agent is told. */
export function denialMessage({ breaches = [] }: GuardDecision): string {
  return ["Holdpoint denied this call, and it was not run.", ...new Set(breaches.map(({ reason }) => reason))].join(
    "\n",
  );
}
