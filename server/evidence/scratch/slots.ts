import fs from "node:fs";
import path from "node:path";
import { entriesIn, ifPresent } from "@/server/system/files";
import { tryLock } from "@/server/system/kernel-lock";
import { remove } from "@/server/system/remove";
import { repositoryCache, userCache } from "@/server/system/user-cache";

const KEPT_PER_REPOSITORY = 3;
const KEPT_IN_ALL = 12;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** A folder that one run has to itself. It is kept, so that the next run changes only what differs. */
export interface Slot {
  folder: string;
  release: () => void;
}

/** Never waits: where all are taken, it makes one more for this run alone. */
export function takeSlot(commonDir: string): Slot {
  const parent = path.join(repositoryCache(commonDir), "scratch");
  fs.mkdirSync(parent, { recursive: true });
  for (let number = 0; ; number++) {
    const folder = path.join(parent, String(number));
    const unlock = lock(folder);
    if (!unlock) continue;
    fs.mkdirSync(folder, { recursive: true });
    fs.utimesSync(folder, new Date(), new Date());
    const release = (): void => {
      try {
        if (number >= KEPT_PER_REPOSITORY) remove(folder);
        prune();
      } finally {
        unlock();
      }
    };
    return { folder, release };
  }
}

/** The lock file is never deleted, since that would let a second holder in. */
function lock(folder: string): (() => void) | null {
  const descriptor = fs.openSync(`${folder}.lock`, "a+");
  if (tryLock(descriptor, "exclusive")) return () => fs.closeSync(descriptor);
  fs.closeSync(descriptor);
  return null;
}

/** Removes the slots, of any repository, that were used longest ago. */
function prune(): void {
  const foldersIn = (parent: string): string[] =>
    entriesIn(parent).flatMap((entry) => (entry.isDirectory() ? [path.join(parent, entry.name)] : []));
  const slots = foldersIn(userCache())
    .flatMap((repository) => foldersIn(path.join(repository, "scratch")))
    .map((folder) => ({ folder, usedAt: ifPresent(() => fs.statSync(folder).mtimeMs) ?? 0 }))
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const [rank, { folder, usedAt }] of slots.entries()) {
    const unlock = (rank >= KEPT_IN_ALL || usedAt < Date.now() - KEPT_MS) && lock(folder);
    if (!unlock) continue;
    try {
      remove(folder);
    } finally {
      unlock();
    }
  }
}
