import path from "node:path";

/** Holdpoint's own files, from the project root. */
export const STATE_FOLDER = ".holdpoint";
export const LEDGER_FILE = `${STATE_FOLDER}/ledger.jsonl`;
export const PENDING_FILE = `${STATE_FOLDER}/pending.json`;
export const NAMES_FILE = `${STATE_FOLDER}/names.jsonl`;
export const LOCK_FILE = `${STATE_FOLDER}/lock`;
export const LANDING_LOCK = `${STATE_FOLDER}/land.lock`;
export const ACTIVITY_FOLDER = `${STATE_FOLDER}/activity`;
export const OUTPUT_FOLDER = `${STATE_FOLDER}/output`;
export const SNAPSHOTS_FOLDER = `${STATE_FOLDER}/objects`;
export const SET_ASIDE_FOLDER = `${STATE_FOLDER}/set-aside`;
/** Named by its format, so that no release reads or replaces the caches of another. */
export const CACHE_FOLDER = `${STATE_FOLDER}/cache/v1`;
export const PROBES_FILE = `${CACHE_FOLDER}/checks.json`;
export const GUARD_CACHE = `${CACHE_FOLDER}/guard.json`;
export const LEDGER_CHECKPOINT = `${CACHE_FOLDER}/ledger`;
export const LEDGER_SEAL = `${CACHE_FOLDER}/ledger-seal`;
export const LISTINGS_CACHE = `${CACHE_FOLDER}/listings`;
export const MENTIONS_CACHE = `${CACHE_FOLDER}/mentions`;
export const PARSED_CACHE = `${CACHE_FOLDER}/parsed`;
export const COMMANDS_CACHE = `${CACHE_FOLDER}/commands`;
export const TURNS_CACHE = `${CACHE_FOLDER}/turns`;
export const COMMITTED_RECEIPTS = `${CACHE_FOLDER}/committed-receipts`;
export const NEWS_FOLDER = `${CACHE_FOLDER}/news`;
export const FAULT_LOG = `${STATE_FOLDER}/hook-faults.log`;

/** With forward slashes on every system, as paths are stored and shown. */
export function relativePath(from: string, to: string): string {
  return path.relative(from, to).replaceAll(path.sep, "/");
}

export function isWithin(folder: string, file: string): boolean {
  return folder === "" || file === folder || file.startsWith(`${folder}/`);
}

export function* upwardFrom(folder: string): Generator<string> {
  for (let current = folder; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}
