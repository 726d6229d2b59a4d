// Whether a file or folder is as it was, told without reading it.
import fs from "node:fs";
import { ifPresent } from "@/server/system/files";

/** The clock of a file system is too coarse to tell two changes this close together apart. */
const CLOCK_TICK_MS = 20;
/** Some count whole seconds, or pairs of them. */
const COARSE_TICK_MS = 2000;

export function hasCoarseClock(changedMs: number): boolean {
  return changedMs % 1000 === 0;
}

/** Whether the next change to a file or folder will give it another time than this. */
export function isSettled(changedMs: number): boolean {
  return Date.now() - changedMs > (hasCoarseClock(changedMs) ? COARSE_TICK_MS : CLOCK_TICK_MS);
}

/** No program can set the time of change, as it can the time of modification. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return [ino, size, mtimeMs, ctimeMs].join(" ");
}

/** Null for what is missing, or changed too lately for its time to vouch for it. */
export function settledStamp(place: string): string | null {
  const stats = ifPresent(() => fs.statSync(place));
  return stats && isSettled(stats.ctimeMs) ? stampOf(stats) : null;
}
