import fs from "node:fs";
import type { FileCommit } from "@/lib/sharing/collisions/collisions";
import { git, GitError, splitLines } from "./run";

const MARK = "\x01";
const LOG = ["log", "--format=%x01%H %ct", "--name-only", "--no-renames", "--relative", "-z"];
/** HEAD's reflog holds what was committed in this very worktree, on whichever branch, and before any rebase. */
const MADE_HERE = ["--walk-reflogs", "--grep-reflog=^commit", "HEAD"];

/** The commits made in a worktree since a time. `seenAt` holds exact times by hash, since git's are whole seconds. */
export async function fileCommitsIn(
  worktree: string,
  root: string,
  since: string,
  seenAt: ReadonlyMap<string, string>,
): Promise<FileCommit[]> {
  // A removed worktree took its reflog with it, but its branch may be left.
  const [folder, revisions] = fs.existsSync(worktree) ? [worktree, MADE_HERE] : [root, ["--all"]];
  const log = await git(folder, [...LOG, `--since=${since}`, ...revisions, "--"]).catch((error: unknown) => {
    // No repository, or no commit yet.
    if (error instanceof GitError) return "";
    throw error;
  });
  return splitLines(log, MARK).map((entry) => {
    const [head = "", ...paths] = splitLines(entry.replace("\0\n", "\0"), "\0");
    const [hash = "", seconds] = head.split(" ");
    // The end of its second, since a commit follows its edits closely.
    return { worktree, paths, at: seenAt.get(hash) ?? new Date(Number(seconds) * 1000 + 999).toISOString() };
  });
}
