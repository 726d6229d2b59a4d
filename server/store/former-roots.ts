import fs from "node:fs";
import path from "node:path";
import { isFields } from "@/lib/base/fields";
import { checkoutAround } from "@/server/git/checkout";
import { ifPresent, readText } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { isWithin, LEDGER_FILE } from "@/server/system/paths";
import { hasLedger, linkedWorktrees } from "./backup-place";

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

/**
 * Where the project was, for one with no backup to say so. A folder that the ledger names and that is gone may also
 * be a removed worktree, whose task must not be given the commits that were made here.
 */
export function formerRoots(root: string): string[] {
  const entries = linesOf(path.join(root, LEDGER_FILE))
    .flatMap((line) => (line.includes('"worktree"') ? [parseJson(line)] : []))
    .filter(isFields);
  const named = [...new Set(entries.map(({ worktree }) => worktree))].filter((folder) => typeof folder === "string");
  const earlier = named.includes(root) ? named.slice(0, named.indexOf(root)) : named;
  const checkout = checkoutAround(root);
  if (!checkout || earlier.length === 0) return earlier;

  const linked = linkedWorktrees(checkout.commonDir).map(({ folder }) =>
    path.join(folder, path.relative(checkout.top, root)),
  );
  const reflog = linesOf(path.join(checkout.gitDir, "logs/HEAD"));
  const madeHere = new Set<unknown>(
    reflog.filter((line) => line.includes("\tcommit")).map((line) => line.split(" ")[1]),
  );
  return earlier.filter((folder) => {
    if (linked.includes(folder)) return false;
    if (fs.existsSync(folder)) return hasLedger(folder);
    const own = entries.filter(({ worktree }) => worktree === folder);
    const commits = own.flatMap((entry) => entry.commits ?? []);
    if (commits.length > 0 && commits.every((hash) => madeHere.has(hash))) return true;
    // A project is first used in its own folder.
    const isFirst = folder === named[0] && !named.includes(root);
    return isFirst && (own[0]?.type === "connection" || (commits.length === 0 && named.length === 1));
  });
}

function linesOf(file: string): string[] {
  return ifPresent(() => readText(file).split("\n")) ?? [];
}
