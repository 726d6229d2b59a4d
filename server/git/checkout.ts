import fs from "node:fs";
import path from "node:path";
import { ifPresent, readText } from "@/server/system/files";
import { upwardFrom } from "@/server/system/paths";

export interface Checkout {
  /** The top of this worktree. */
  top: string;
  /** The top of the main worktree, which holds the workspace for all of them. */
  mainTop: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  /** This worktree's own git folder, with its index and HEAD. */
  gitDir: string;
}

/** Finds the git worktree around a folder without starting git, which a hook has no time for. */
export function checkoutAround(folder: string): Checkout | null {
  for (const top of upwardFrom(folder)) {
    const dotGit = path.join(top, ".git");
    const stats = ifPresent(() => fs.statSync(dotGit));
    if (!stats) continue;
    if (stats.isDirectory()) return { top, mainTop: top, commonDir: dotGit, gitDir: dotGit };
    const gitDir = path.resolve(
      top,
      readText(dotGit)
        .replace(/^gitdir:/, "")
        .trim(),
    );
    const commonDir = path.resolve(gitDir, ifPresent(() => readText(path.join(gitDir, "commondir")).trim()) ?? ".");
    // A submodule, or a worktree of a bare repository, has no main worktree to defer to.
    const hasMain = gitDir !== commonDir && path.basename(commonDir) === ".git";
    return { top, mainTop: hasMain ? path.dirname(commonDir) : top, commonDir, gitDir };
  }
  return null;
}
