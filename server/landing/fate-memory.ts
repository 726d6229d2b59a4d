import path from "node:path";
import type { Fate } from "@/lib/tasks/workspace";
import type { BlobChange } from "@/server/git/objects";
import type { Repository } from "@/server/git/repository";
import { git, splitLines } from "@/server/git/run";
import { loadCache, saveCache } from "@/server/system/cache-file";
import { repositoryCache } from "@/server/system/user-cache";

export interface Known {
  fate: Exclude<Fate, "discarded">;
  /** The files that it changes, joined by NULs. */
  paths: string;
  /** Only while it is absent. */
  changes?: BlobChange[];
}

/** What became of each delivery on one tip of the branch. It is the only record of work whose snapshot was pruned. */
export interface FateMemory {
  file: string;
  tip: string;
  known: Map<string, Known>;
  isSaved: boolean;
}

/** By file. */
const loaded = new Map<string, FateMemory>();

/**
 * Without the answers that the branch's new commits may have changed. Questions about a few tasks have a memory of
 * their own, so that they need not read every other's.
 */
export async function recall(scope: "some" | "all", tip: string, repository: Repository): Promise<FateMemory> {
  const { root, prefix, commonDir } = repository;
  const file = path.join(repositoryCache(commonDir), `fates-${scope}-${encodeURIComponent(prefix)}`);
  const before = loaded.get(file) ?? loadCache<FateMemory>(file);
  const memory = before?.tip === tip ? before : { file, tip, known: new Map<string, Known>(), isSaved: false };
  const touched = before && before !== memory ? await touchedBetween(before.tip, tip, root) : null;
  for (const [key, known] of (touched && before?.known) ?? [])
    if (!known.paths.split("\0").some((name) => touched?.has(name))) memory.known.set(key, known);
  loaded.set(file, memory);
  return memory;
}

export function save(memory: FateMemory): void {
  if (memory.isSaved) return;
  memory.isSaved = true;
  saveCache(memory.file, memory);
}

/** Null where git cannot say. */
async function touchedBetween(from: string, to: string, root: string): Promise<Set<string> | null> {
  const options = ["-z", "--format=", "--name-only", "--no-renames", "--relative", "-m", "--end-of-options"];
  const listing = await git(root, ["log", ...options, `${from}...${to}`, "--"]).catch(() => null);
  return listing === null ? null : new Set(splitLines(listing, "\0"));
}
