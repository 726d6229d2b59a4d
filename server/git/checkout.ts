import fs from "node:fs";
import path from "node:path";
import { entriesIn, ifPresent, readText } from "@/server/system/files";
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
    const gitDir = gitDirNamedIn(dotGit);
    const commonDir = path.resolve(gitDir, ifPresent(() => readText(path.join(gitDir, "commondir")).trim()) ?? ".");
    const main = gitDir === commonDir ? top : findMainTop(commonDir);
    // A worktree of a bare repository has no main worktree to defer to.
    return { top, mainTop: main ?? top, commonDir, gitDir };
  }
  return null;
}

function gitDirNamedIn(dotGit: string): string {
  return path.resolve(
    path.dirname(dotGit),
    readText(dotGit)
      .replace(/^gitdir:/, "")
      .trim(),
  );
}

/** With `--separate-git-dir`, git does not record where the main worktree is. A workspace's backup does. */
function findMainTop(commonDir: string): string | null {
  const backups = path.join(commonDir, "holdpoint");
  const homes = entriesIn(backups).flatMap(
    ({ name }) => ifPresent(() => readText(path.join(backups, name, "home")).trim()) ?? [],
  );
  const leadsHere = (dotGit: string): boolean =>
    fs.statSync(dotGit).isFile() && fs.realpathSync.native(gitDirNamedIn(dotGit)) === fs.realpathSync.native(commonDir);
  const recorded = homes.find((home) => ifPresent(() => leadsHere(path.join(home, ".git"))));
  return recorded ?? (path.basename(commonDir) === ".git" ? path.dirname(commonDir) : null);
}
