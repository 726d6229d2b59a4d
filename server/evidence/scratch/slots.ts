import fs from "node:fs";
import path from "node:path";
import { DAY_MS } from "@/lib/base/duration";
import { entriesIn, ifPresent } from "@/server/system/files";
import { tryLock } from "@/server/system/kernel-lock";
import { remove } from "@/server/system/remove";
import { repositoryCache, userCache } from "@/server/system/user-cache";

const KEPT_PER_REPOSITORY = 3;
const KEPT_IN_ALL = 12;
const KEPT_MS = 7 * DAY_MS;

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
        pruneObjects();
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
  const slots = foldersIn(userCache())
    .flatMap((repository) => foldersIn(path.join(repository, "scratch")))
    .map((folder) => ({ folder, usedAt: writtenAt(folder) }))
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

/** Once a day. Git renews the time of an object that it is asked to write again, so none in use is old. */
function pruneObjects(): void {
  const marker = path.join(userCache(), "pruned");
  if (writtenAt(marker) > Date.now() - DAY_MS) return;
  fs.writeFileSync(marker, "");
  for (const folder of foldersIn(userCache()).flatMap((repository) => foldersIn(path.join(repository, "objects"))))
    for (const { name } of entriesIn(folder))
      if (writtenAt(path.join(folder, name)) < Date.now() - KEPT_MS) remove(path.join(folder, name));
}

function foldersIn(parent: string): string[] {
  return entriesIn(parent).flatMap((entry) => (entry.isDirectory() ? [path.join(parent, entry.name)] : []));
}

function writtenAt(file: string): number {
  return ifPresent(() => fs.statSync(file).mtimeMs) ?? 0;
}
