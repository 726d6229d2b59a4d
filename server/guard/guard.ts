import { MOST_SHELL_CHARACTERS } from "@/lib/limits";
import type { Action, Ground, Reading } from "@/lib/policy/action";
import { approvalBreach, breachesOf, needsApproval, withLosses } from "@/lib/policy/breaches";
import { isInProject } from "@/lib/policy/breaches-of-paths";
import { readAction } from "@/lib/policy/read-action";
import type { Verdict } from "@/lib/policy/verdict";
import type { Location } from "@/server/store/locate";
import { grounded, inOneProject } from "./ground";
import { postOf, rollOf } from "./roll";
import { Traces } from "./traces";

/** An action that a tool is waiting to take. */
export interface Proposal {
  action: Action;
  agent: string;
  tool: string | null;
  cwd: string;
}

/** `onAsking` is called once it is certain that only an approval lets the action through. */
export async function guard(proposal: Proposal, location: Location, onAsking: () => void): Promise<Verdict> {
  const { root } = location;
  const roll = await rollOf(root);
  const { settings, leases } = roll;
  const post = postOf(proposal.agent, roll);
  const { action, ground } = grounded(proposal, location);
  const traces = new Traces(root, ground, post, roll);

  const reading = await weighed(readAction(action, ground, settings), ground, traces);
  const stale = traces.unseenChanges(reading.writes);
  const breaches = breachesOf({ action, reading: inOneProject(reading, root), post, leases, settings, stale });
  const verdict = described(action, reading);
  if (breaches.length === 0 && !needsApproval(reading)) return { ...verdict, outcome: "allowed" };

  if (settings.guard !== "enforce") {
    const all = needsApproval(reading) ? [...breaches, approvalBreach(reading)] : breaches;
    return { ...verdict, outcome: "observed", breaches: all };
  }
  // Nobody is asked to approve what would be denied all the same.
  if (breaches.length > 0) return { ...verdict, outcome: "denied", breaches };
  // Nor what nobody could read.
  if (action.kind === "shell" && action.command.length > MOST_SHELL_CHARACTERS)
    return { ...verdict, outcome: "denied", breaches: [{ kind: "red", reason: `${reading.why} Shorten it.` }] };
  onAsking();
  const { askApproval } = await import("@/server/cli/program");
  const { request, approved, reason } = await askApproval({ action, reading, ground }, proposal, root);
  if (approved) return { ...verdict, outcome: "approved", request };
  return { ...verdict, outcome: "denied", request, breaches: [{ kind: "red", reason }] };
}

/** Git is asked only where another agent was seen changing what the action discards. */
async function weighed(reading: Reading, { worktree }: Ground, traces: Traces): Promise<Reading> {
  const changes = reading.colour === "red" ? [] : traces.othersChangesUnder(reading.discards);
  if (changes.length === 0) return reading;
  const { uncommittedAmong } = await import("@/server/cli/program");
  return withLosses(reading, await uncommittedAmong(changes, worktree));
}

function described(action: Action, { colour, rule, why, writes }: Reading): Omit<Verdict, "outcome"> {
  const paths = [...new Set(writes.map(({ path }) => path))].filter(isInProject);
  // What a file of credentials holds cannot be told from other text, and so cannot be masked.
  const diff = action.kind === "edit" && !rule.startsWith("credential") ? action.diff : undefined;
  return { colour, rule, why, ...(paths.length > 0 ? { paths } : {}), ...(diff ? { diff } : {}) };
}
