import path from "node:path";
import type { Skip } from "@/server/system/json-lines";

/** Logs that are smaller than this, together, are read in full. */
const SKIM_ABOVE_BYTES = 4 * 1024 * 1024;
const LATEST_BYTES = 256 * 1024;

/** Commits, edits of envelopes, and the ends of turns and sessions. Quotes inside a text are escaped, so none matches. */
const LANDMARK = /"(?:commit":"|path":"fcop\/|kind":"(?:session_|turn_end))/;
const TIME = /"at":"([^"]+)"/;

/** For each log, oldest first, how many of its bytes come before its agent's latest events. */
export function countOldBytes(logs: readonly { file: string; size: number }[]): Map<string, number> {
  const old = new Map<string, number>();
  if (logs.reduce((sum, { size }) => sum + size, 0) <= SKIM_ABOVE_BYTES) return old;
  const later = new Map<string, number>();
  for (const { file, size } of logs.toReversed()) {
    const bytes = size + (later.get(path.basename(file)) ?? 0);
    later.set(path.basename(file), bytes);
    old.set(file, Math.min(size, Math.max(0, bytes - LATEST_BYTES)));
  }
  return old;
}

/** Passes over a log's old lines without parsing them, but for landmarks and any in an unexpected shape. */
export class Skim implements Skip {
  readonly before: number;
  /** Of those that were passed over. */
  latest = { at: "", line: "" };
  readonly #neededFrom: string;

  constructor(before: number, neededFrom: string) {
    this.before = before;
    this.#neededFrom = neededFrom;
  }

  readonly test = (line: string): boolean => {
    const at = TIME.exec(line)?.[1];
    if (at === undefined || at >= this.#neededFrom || LANDMARK.test(line)) return false;
    if (at > this.latest.at) this.latest = { at, line };
    return true;
  };
}
