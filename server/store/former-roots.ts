import fs from "node:fs";
import path from "node:path";
import { isWithin } from "@/server/system/paths";

export type Relocate = <Stored extends object>(stored: Stored) => Stored;

/** Entries and events name their worktree by its full path. This gives them the one that it has since a move. */
export function relocator(root: string, roots: readonly string[]): Relocate {
  const former = roots.filter((each) => each !== root);
  const innermostFirst = [root, ...former].sort((a, b) => b.length - a.length);
  const known = new Map<string, string>();
  const locate = (worktree: string): string => {
    const movedFrom = (old: string): string => path.resolve(root, path.relative(old, worktree));
    const around = innermostFirst.find((each) => isWithin(each, worktree));
    if (around) return movedFrom(around);
    // A worktree beside the project may have moved along with it.
    return [worktree, ...former.map(movedFrom)].find((folder) => fs.existsSync(folder)) ?? worktree;
  };
  return (stored) => {
    if (former.length === 0 || !("worktree" in stored) || typeof stored.worktree !== "string") return stored;
    if (!known.has(stored.worktree)) known.set(stored.worktree, locate(stored.worktree));
    return { ...stored, worktree: known.get(stored.worktree) };
  };
}
