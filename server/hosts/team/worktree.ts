import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { checkoutAround } from "@/server/git/checkout";
import { git, GitError, resolveCommit } from "@/server/git/run";

/**
 * The project's folder in a seat's own worktree, which is made once and never removed. It lies beside the repository,
 * where the project's test runners and watchers do not find a second copy of every file.
 */
export async function worktreeFor(seat: string, root: string): Promise<{ folder: string; isNew: boolean }> {
  const main = checkoutAround(root)?.mainTop;
  if (!main || !(await resolveCommit(root, "HEAD"))) {
    throw new Refusal("invalid_settings", `${seat}'s worktree needs a git repository with a commit. Commit first.`);
  }
  const top = path.join(`${main}.team`, seat.toLowerCase());
  const folder = path.join(top, path.relative(main, root));
  if (fs.existsSync(top)) {
    const found = checkoutAround(top);
    if (found?.top === fs.realpathSync.native(top) && found.mainTop === main) return { folder, isNew: false };
    throw new Refusal("exists", `${top} is no worktree of this repository, and ${seat}'s belongs there. Move it away.`);
  }
  const branch = `holdpoint/${seat.toLowerCase()}`;
  const isKnown = await resolveCommit(root, `refs/heads/${branch}`);
  // Git remembers a worktree whose folder was deleted by hand, and only --force makes it again.
  const isRemembered = (await git(root, ["worktree", "list", "--porcelain"])).includes(`worktree ${top}\n`);
  const target = isKnown ? [top, branch] : ["-b", branch, top];
  await git(root, ["worktree", "add", "--quiet", ...(isRemembered ? ["--force"] : []), ...target]);
  return { folder, isNew: true };
}

/** Fast-forwards a seat's worktree to the main one. Where that would take a merge, or touch an edit, git declines. */
export async function catchUp(worktree: string, root: string): Promise<void> {
  const head = await resolveCommit(root, "HEAD");
  try {
    if (head) await git(worktree, ["merge", "--quiet", "--ff-only", "--no-autostash", head]);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
}

/** False where git declines or meets a conflict, and then the worktree is as it was. */
export async function mergeInto(worktree: string, revision: string): Promise<boolean> {
  if (await resolveCommit(worktree, "MERGE_HEAD")) return false;
  try {
    await git(worktree, ["merge", "--quiet", "--ff", "--no-edit", "--no-autostash", "--end-of-options", revision]);
    return true;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (await resolveCommit(worktree, "MERGE_HEAD")) await git(worktree, ["merge", "--abort"]);
    return false;
  }
}
