import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";

/**
 * What was written in some folders since a file was, with every folder above it. Null where that cannot be told.
 * `find` reads a node_modules ten times as fast as Node does.
 */
export async function findTouched(folders: readonly string[], marker: string): Promise<Set<string> | null> {
  if (folders.length === 0 || !fs.existsSync(marker)) return null;
  const asked = promisify(execFile)("find", [...folders, "-cnewer", marker, "-print0"], { maxBuffer: Infinity });
  // It fails on a folder that is missing or closed.
  const found = await asked.catch(() => null);
  return found && withParents(found.stdout.split("\0"));
}

export function withParents(files: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const file of files)
    for (let each = file; each && !all.has(each); each = each.slice(0, Math.max(0, each.lastIndexOf("/"))))
      all.add(each);
  return all;
}
