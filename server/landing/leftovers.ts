import path from "node:path";
import type { Workspace } from "@/lib/tasks/workspace";
import { checkoutAround } from "@/server/git/checkout";
import type { Repository } from "@/server/git/repository";
import { git, splitLines } from "@/server/git/run";

/** What a task that has landed no longer needs. */
export interface Leftovers {
  branch: string;
  worktree: string | null;
}

/** The local branch that ends in a commit. One that has gone further holds something else too. */
export async function branchAt(root: string, commit: string, except: string[]): Promise<string | undefined> {
  const branches = await git(root, [
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    `--points-at=${commit}`,
    "refs/heads",
  ]);
  return splitLines(branches).find((name) => !except.includes(name));
}

/** Null unless the branch ends in the delivery, and its worktree is a linked one, clean, and in nobody's use. */
export async function findLeftovers(
  delivered: string,
  into: string,
  repository: Repository,
  { ledger }: Workspace,
): Promise<Leftovers | null> {
  const branch = await branchAt(repository.root, delivered, [into, ...(await repository.trunks())]);
  if (!branch) return null;
  const folder = (await repository.worktrees()).find(({ line }) => line === branch)?.worktree;
  if (!folder) return { branch, worktree: null };
  const checkout = checkoutAround(folder);
  const isInUse = ledger.periods
    .since(new Date().toISOString())
    .some(({ worktree, to }) => worktree === folder && to === null);
  if (!checkout || checkout.top === checkout.mainTop || folder === repository.root || isInUse) return null;
  const status = await git(checkout.top, [
    "status",
    "--porcelain",
    "--untracked-files=normal",
    "--ignore-submodules=none",
  ]);
  return status === "" && (await repository.changedPaths(folder)).length === 0
    ? { branch, worktree: path.normalize(checkout.top) }
    : null;
}

/** Git refuses a worktree that has changed since, and a branch that has moved. */
export async function removeLeftovers(root: string, { branch, worktree }: Leftovers, delivered: string): Promise<void> {
  if (worktree) await git(root, ["worktree", "remove", worktree]);
  await git(root, ["update-ref", "-d", `refs/heads/${branch}`, delivered]);
}
