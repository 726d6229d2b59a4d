import fs from "node:fs";
import path from "node:path";
import { type Checkout, checkoutAround } from "@/server/git/checkout";
import { entriesIn, ifPresent, readText } from "@/server/system/files";
import { LEDGER_FILE, relativePath } from "@/server/system/paths";

/** In a backup: the top of the worktree that holds its workspace, where git names no main worktree. */
export const HOME_FILE = "home";

/**
 * Where a project's records are copied to, under the same paths: inside git's own folder, which no git command cleans
 * and which moves with the project. Null without git.
 */
export function backupFolder(root: string): string | null {
  const checkout = checkoutAround(root);
  if (!checkout) return null;
  const prefix = relativePath(checkout.top, root);
  // A worktree with a second workspace must not overwrite the copy of the shared one.
  const isShared = checkout.top === homeTop(checkout, prefix);
  return folderIn(isShared ? checkout.commonDir : checkout.gitDir, prefix);
}

/** The folder whose `.holdpoint/` hooks use: the backup, for as long as the project's own is gone. */
export function recordsRoot(root: string): string {
  if (hasLedger(root)) return root;
  const backup = backupFolder(root);
  return backup && hasLedger(backup) ? backup : root;
}

export function hasLedger(root: string): boolean {
  return fs.existsSync(path.join(root, LEDGER_FILE));
}

/** The top of the worktree that holds, or would hold, the workspace that all worktrees share at `prefix`. */
export function homeTop(checkout: Checkout, prefix: string): string {
  const { top, commonDir, gitDir } = checkout;
  const isBare = /^\s*bare\s*=\s*true/im.test(textOf(path.join(commonDir, "config")));
  if (!isBare && gitDir === commonDir) return top;
  const isOurs = (folder: string): boolean => {
    const found = folder ? checkoutAround(folder) : null;
    return found?.top === folder && fs.existsSync(found.gitDir) && realPath(found.commonDir) === realPath(commonDir);
  };
  const recorded = [textOf(path.join(folderIn(commonDir, prefix), HOME_FILE))].filter(isOurs);
  if (!isBare && path.basename(commonDir) === ".git") return recorded[0] ?? path.dirname(commonDir);

  // A bare repository has no main worktree, and `--separate-git-dir` does not say where its own is.
  const linked = linkedWorktrees(commonDir).filter(({ folder }) => isOurs(folder));
  const around = [path.dirname(commonDir)].filter(isOurs);
  const known = [...recorded, ...around, ...linked.map(({ folder }) => folder)];
  const inUse = known.find((folder) => hasLedger(path.join(folder, prefix))) ?? recorded[0];
  if (inUse) return inUse;
  if (gitDir !== commonDir) return top;
  const trunk = textOf(path.join(commonDir, "HEAD"));
  return (linked.find(({ head }) => head === trunk) ?? linked[0])?.folder ?? top;
}

export function linkedWorktrees(commonDir: string): { folder: string; head: string }[] {
  return entriesIn(path.join(commonDir, "worktrees")).map(({ name }) => {
    const own = path.join(commonDir, "worktrees", name);
    const folder = realPath(path.dirname(path.resolve(own, textOf(path.join(own, "gitdir")))));
    return { folder, head: textOf(path.join(own, "HEAD")) };
  });
}

function folderIn(gitFolder: string, prefix: string): string {
  return path.join(gitFolder, "holdpoint", prefix ? `backup-${encodeURIComponent(prefix)}` : "backup");
}

function textOf(file: string): string {
  return ifPresent(() => readText(file).trim()) ?? "";
}

function realPath(folder: string): string {
  return ifPresent(() => fs.realpathSync.native(folder)) ?? folder;
}
