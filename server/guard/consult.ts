import { Observer } from "@/server/evidence/observer";
import { checkoutAround } from "@/server/git/checkout";
import { git, splitLines } from "@/server/git/run";
import { Project } from "@/server/store/project";
import type { Proposal } from "./guard";
import { type GuardedAction, redeemOrRequest } from "./redeem";
import type { Trace } from "./traces";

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

/** The changes that no commit holds yet. Outside git, that is all of them. */
export async function uncommittedAmong(changes: readonly Trace[], worktree: string): Promise<Trace[]> {
  if (!checkoutAround(worktree)) return [...changes];
  const listings = await Promise.all([
    git(worktree, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"]),
    git(worktree, ["diff", "-z", "--cached", "--name-only", "--relative"]),
  ]);
  const dirty = new Set(listings.flatMap((listing) => splitLines(listing, "\0")));
  const uncommitted: Trace[] = [];
  for (const change of changes.filter(({ path }) => dirty.has(path))) {
    // With no commit yet, `git log` fails.
    const seconds = await git(worktree, ["log", "-1", "--format=%ct", "--", `:(literal)${change.path}`]).catch(
      () => "",
    );
    if (Date.parse(change.at) >= Number(seconds) * 1000) uncommitted.push(change);
  }
  return uncommitted;
}
