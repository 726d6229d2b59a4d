import type { Action, Folders, Reading } from "@/lib/activity/action";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import { MAX_SHELL_CHARACTERS } from "@/lib/base/limits";
import { approvalBreach, findBreaches, needsApproval, withLosses } from "@/lib/guard/policy/breaches";
import { isInProject } from "@/lib/guard/policy/breaches-of-paths";
import { readAction } from "@/lib/guard/policy/read-action";
import { recordsRoot } from "@/server/store/backup-place";
import type { Location } from "@/server/store/locate";
import { resolveFolders, inOneProject } from "./folders";
import { findAssignment, loadGuardState } from "./state";
import { Traces } from "./traces";

/** An action that a tool is waiting to take. */
export interface Proposal {
  action: Action;
  agent: string;
  tool: string | null;
  cwd: string;
}

/** `onAsking` is called once it is certain that only an approval lets the action through. */
export async function guard(proposal: Proposal, location: Location, onAsking: () => void): Promise<GuardDecision> {
  const { root } = location;
  const guardState = await loadGuardState(root);
  const { settings, leases } = guardState;
  const assignment = findAssignment(proposal.agent, guardState);
  const { action, folders } = resolveFolders(proposal, location);
  const traces = new Traces(recordsRoot(root), folders, assignment, guardState);

  const reading = await weighed(readAction(action, folders, settings), folders, traces);
  const stale = traces.unseenChanges(reading.writes);
  const breaches = findBreaches({ action, reading: inOneProject(reading, root), assignment, leases, settings, stale });
  const verdict = described(action, reading);
  if (breaches.length === 0 && !needsApproval(reading)) return { ...verdict, outcome: "allowed" };

  if (settings.guard !== "enforce") {
    const all = needsApproval(reading) ? [...breaches, approvalBreach(reading)] : breaches;
    return { ...verdict, outcome: "observed", breaches: all };
  }
  // Nobody is asked to approve what would be denied all the same.
  if (breaches.length > 0) return { ...verdict, outcome: "denied", breaches };
  // Nor what nobody could read.
  if (action.kind === "shell" && action.command.length > MAX_SHELL_CHARACTERS)
    return { ...verdict, outcome: "denied", breaches: [{ kind: "red", reason: `${reading.why} Shorten it.` }] };
  onAsking();
  const { askApproval } = await import("./consult");
  const { request, approved, reason } = await askApproval({ action, reading, folders }, proposal, root);
  if (approved) return { ...verdict, outcome: "approved", request };
  return { ...verdict, outcome: "denied", request, breaches: [{ kind: "red", reason }] };
}

/** Git is asked only where another agent was seen changing what the action discards. */
async function weighed(reading: Reading, { worktree }: Folders, traces: Traces): Promise<Reading> {
  const changes = reading.colour === "red" ? [] : traces.othersChangesUnder(reading.discards);
  if (changes.length === 0) return reading;
  const { uncommittedAmong } = await import("./consult");
  return withLosses(reading, await uncommittedAmong(changes, worktree));
}

function described(action: Action, { colour, rule, why, writes }: Reading): Omit<GuardDecision, "outcome"> {
  const paths = [...new Set(writes.map(({ path }) => path))].filter(isInProject);
  // What a file of credentials holds cannot be told from other text, and so cannot be masked.
  const diff = action.kind === "edit" && !rule.startsWith("credential") ? action.diff : undefined;
  return { colour, rule, why, ...(paths.length > 0 ? { paths } : {}), ...(diff ? { diff } : {}) };
}
