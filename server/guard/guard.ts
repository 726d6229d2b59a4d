import type { Action, Proposal, Reading } from "@/lib/activity/action";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import { approvalBreach, findBreaches, needsApproval } from "@/lib/guard/policy/breaches";
import { isInProject, isQuarantineOn } from "@/lib/guard/policy/breaches-of-paths";
import { isOverLimit } from "@/lib/guard/policy/read-shell";
import type { Location } from "@/server/store/locate";
import { assess } from "./assess";
import { inOneProject } from "./folders";
import { findAssignment, loadGuardState } from "./state";

/** `onAsking` is called once it is certain that only an approval lets the action through. */
export async function guard(proposal: Proposal, location: Location, onAsking: () => void): Promise<GuardDecision> {
  const { root } = location;
  const guardState = await loadGuardState(root);
  const { settings, leases } = guardState;
  const assignment = findAssignment(proposal.agent, guardState);
  const { action } = proposal;
  const { reading, folders, stale } = await assess(proposal, location, guardState);
  const quarantined = isQuarantineOn(settings, guardState.assignments.length);
  const inProject = inOneProject(reading, folders);
  const breaches = findBreaches({ action, reading: inProject, assignment, leases, settings, stale, quarantined });
  const verdict = await described(action, reading, folders.worktree);
  if (breaches.length === 0 && !needsApproval(reading)) return { ...verdict, outcome: "allowed" };

  if (settings.guard !== "enforce") {
    const all = needsApproval(reading) ? [...breaches, approvalBreach(reading)] : breaches;
    return { ...verdict, outcome: "observed", breaches: all };
  }
  // Nobody is asked to approve what would be denied all the same.
  if (breaches.length > 0) return { ...verdict, outcome: "denied", breaches };
  // Nor what nobody could read.
  if (isOverLimit(reading))
    return { ...verdict, outcome: "denied", breaches: [{ kind: "red", reason: `${reading.why} Shorten it.` }] };
  onAsking();
  const { askApproval } = await import("./consult");
  const { request, approved, reason } = await askApproval({ action, reading, folders }, proposal, root);
  if (approved) return { ...verdict, outcome: "approved", request };
  // Told whose files they are, an agent can leave them out and need no approval.
  const told = reading.rule === "others_work" ? `${reading.why} ${reason}` : reason;
  return { ...verdict, outcome: "denied", request, breaches: [{ kind: "red", reason: told }] };
}

async function described(action: Action, reading: Reading, worktree: string): Promise<Omit<GuardDecision, "outcome">> {
  const { colour, rule, why, writes } = reading;
  const paths = [...new Set(writes.map(({ path }) => path))].filter(isInProject);
  // What a file of credentials holds cannot be told from other text, and so cannot be masked.
  const diff = action.kind === "edit" && !rule.startsWith("credential") ? action.diff : undefined;
  const before = paths.length > 0 && colour !== "red" ? (await import("./before")).filesBefore(paths, worktree) : [];
  return {
    colour,
    rule,
    why,
    ...(paths.length > 0 ? { paths } : {}),
    ...(before.length > 0 ? { before } : {}),
    ...(diff ? { diff } : {}),
  };
}
