import type { Proposal } from "@/lib/activity/action";
import { Observer } from "@/server/evidence/observer";
import { Project } from "@/server/store/project";
import { type GuardedAction, redeemOrRequest } from "./redeem";

export { findLosses } from "./losses";

// The guard's rare questions, which need the full program.

export function askApproval(
  attempt: GuardedAction,
  { agent, tool }: Proposal,
  root: string,
): ReturnType<typeof redeemOrRequest> {
  const { worktree, cwd } = attempt.folders;
  const caller = { kind: "agent", id: agent, tool, channel: "cli" } as const;
  return redeemOrRequest(attempt, { project: new Project(root), observer: new Observer(root), caller, worktree, cwd });
}
