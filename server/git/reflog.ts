import fs from "node:fs";
import path from "node:path";
import { groupedBy } from "@/lib/base/lists";
import type { Repository } from "./repository";
import { git, splitLines } from "./run";

const MAX_ENTRIES = 20_000;

/** A ref came to point at a commit. */
export interface RefMove {
  at: string;
  hash: string;
  /** The branch that a checkout left. */
  left: string | null;
}

/** Each list of moves is oldest first. */
export interface Reflogs {
  /** By full name. */
  branches: Map<string, RefMove[]>;
  /** By worktree. */
  heads: Map<string, RefMove[]>;
  /** Where the branches that keep no log are now. */
  unlogged: { name: string; hash: string }[];
}

export async function readReflogs(repository: Repository): Promise<Reflogs> {
  const { root } = repository;
  const listing = await git(root, ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes"]);
  const refs = splitLines(listing).map((line) => {
    const [name = "", hash = ""] = line.split(" ");
    return { name, hash };
  });
  const branches = await movesOf(
    root,
    refs.map(({ name }) => name),
  );
  const heads = new Map<string, RefMove[]>();
  for (const { worktree, head } of await repository.worktrees())
    heads.set(worktree, (head && (await movesOf(worktree, ["HEAD"])).get("HEAD")) || []);
  return { branches, heads, unlogged: refs.filter(({ name }) => !branches.has(name)) };
}

async function movesOf(folder: string, refs: string[]): Promise<Map<string, RefMove[]>> {
  if (refs.length === 0) return new Map();
  const options = ["-g", `-${MAX_ENTRIES}`, "--date=unix", "--no-show-signature", "--format=%gD %H %gs", "--stdin"];
  const [log, folders] = await Promise.all([
    git(folder, ["log", ...options], `${refs.join("\n")}\n`),
    git(folder, ["rev-parse", "--git-dir", "--git-common-dir"]),
  ]);
  const [own = "", common = ""] = splitLines(folders).map((each) => path.resolve(folder, each));
  const lines = [...log.matchAll(/^(\S+)@\{(\d+)\} (\S+) (?:checkout: moving from (\S+))?/gm)].reverse();
  const moves = [...groupedBy(lines, ([, ref = ""]) => ref)].map(([ref, entries]): [string, RefMove[]] => {
    const logFile = path.join(ref === "HEAD" ? own : common, "logs", ref);
    const seen = new Set<string>();
    const timed = entries.map(([, , second, hash = "", left = null], index) => {
      const commitFile = seen.has(hash) ? null : path.join(common, "objects", hash.slice(0, 2), hash.slice(2));
      seen.add(hash);
      return { ms: timeWithin(Number(second), index === entries.length - 1 ? logFile : commitFile), hash, left };
    });
    let next = Infinity;
    for (const move of timed.toReversed()) next = move.ms = Math.min(move.ms, next);
    return [ref, timed.map(({ ms, ...move }) => ({ at: new Date(ms).toISOString(), ...move }))];
  });
  return new Map(moves);
}

/** A reflog counts whole seconds. A file that the move wrote may tell more; otherwise it is the second's end. */
function timeWithin(second: number, written: string | null): number {
  const ms = (written && fs.statSync(written, { throwIfNoEntry: false })?.mtimeMs) || 0;
  // Git reads the clock before it writes, so the file may be of the next second.
  return ms >= second * 1000 - 10 && ms < (second + 2) * 1000 ? Math.ceil(ms) : second * 1000 + 999;
}
