// The caches that lie in a workspace.
import fs from "node:fs";
import path from "node:path";
import { loadCache, saveCache } from "@/server/system/cache-file";
import { makeOwnFolder, refuseLinks } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";

/** Past this many files that a cache did not cover, a new one costs less than the next few commands would. */
export const WORTH_SAVING = 50;

export function loadOwnCache<Value>(root: string, file: string): Value | undefined {
  return loadCache<Value>(path.join(root, file));
}

export function saveOwnCache(root: string, file: string, value: unknown): void {
  // Reading a workspace that Holdpoint has never written to leaves nothing in it.
  if (!fs.existsSync(path.join(root, STATE_FOLDER))) return;
  try {
    makeOwnFolder(root, path.posix.dirname(file));
  } catch {
    // It is read-only, or a link.
    return;
  }
  saveCache(path.join(root, file), value);
}

/** For a cache that holds the text of something that was removed on purpose. */
export function dropOwnCache(root: string, cache: string): void {
  refuseLinks(root, cache);
  fs.rmSync(path.join(root, cache), { recursive: true, force: true });
}
