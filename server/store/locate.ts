import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import { checkoutAround } from "@/server/git/checkout";
import { ifPresent } from "@/server/system/files";
import { upwardFrom } from "@/server/system/paths";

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

/** Searches upward for a workspace. With none, the project is the git repository, or else the folder itself. */
export function locate(folder: string): Location {
  const cwd = ifPresent(() => fs.realpathSync(folder));
  if (!cwd || !fs.statSync(cwd).isDirectory()) throw new Refusal("usage", `${folder} is not a folder.`);
  const checkout = checkoutAround(cwd);
  const inMainWorktree = (worktree: string): string => {
    const inside = checkout && path.relative(checkout.top, worktree);
    return checkout && inside !== null && !inside.startsWith("..") ? path.join(checkout.mainTop, inside) : worktree;
  };
  for (const worktree of upwardFrom(cwd)) {
    const root = [inMainWorktree(worktree), worktree].find((candidate) => workspaceFoldersIn(candidate).length > 0);
    if (root) return { root, worktree, cwd };
  }
  return { root: checkout?.mainTop ?? cwd, worktree: checkout?.top ?? cwd, cwd };
}
