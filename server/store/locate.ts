import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import { checkoutAround } from "@/server/git/checkout";
import { ifPresent } from "@/server/system/files";
import { relativePath, upwardFrom } from "@/server/system/paths";
import { backupFolder, hasLedger, homeTop } from "./backup-place";

export interface Location {
  /** The project's folder, where the workspace is or would be created. */
  root: string;
  /** The same folder in the caller's git worktree. */
  worktree: string;
  cwd: string;
}

const MARKERS = ["fcop.json", "codeflow.json", "_lifecycle", "tasks", "log"];

export function workspaceFoldersIn(root: string): string[] {
  return WORKSPACE_FOLDERS.filter((folder) => MARKERS.some((marker) => fs.existsSync(path.join(root, folder, marker))));
}

/** One that git has swept away counts, since its backup holds it. */
export function hasWorkspace(root: string): boolean {
  if (workspaceFoldersIn(root).length > 0) return true;
  const backup = backupFolder(root);
  return backup !== null && hasLedger(backup);
}

/** Searches upward for a workspace. With none, the project is the git repository, or else the folder itself. */
export function locate(folder: string): Location {
  // Only the native call gives the letter case that git will report, where the file system ignores it.
  const cwd = ifPresent(() => fs.realpathSync.native(folder));
  if (!cwd || !fs.statSync(cwd).isDirectory()) throw new Refusal("usage", `${folder} is not a folder.`);
  const checkout = checkoutAround(cwd);
  const inHome = (worktree: string): string => {
    const inside = checkout && relativePath(checkout.top, worktree);
    return checkout && inside !== null && !inside.startsWith("..")
      ? path.join(homeTop(checkout, inside), inside)
      : worktree;
  };
  for (const worktree of upwardFrom(cwd)) {
    // Where git names no main worktree, one that has a ledger of its own keeps to it.
    const defers = checkout && checkout.mainTop !== checkout.top && path.basename(checkout.commonDir) === ".git";
    const isOwn = !defers && hasLedger(worktree) && hasWorkspace(worktree);
    const root = isOwn ? worktree : [...new Set([inHome(worktree), worktree])].find(hasWorkspace);
    if (root) return { root, worktree, cwd };
  }
  return { root: checkout ? inHome(checkout.top) : cwd, worktree: checkout?.top ?? cwd, cwd };
}
