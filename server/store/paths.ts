import path from "node:path";

/** Holdpoint's own files, from the project root. */
export const STATE_FOLDER = ".holdpoint";
export const LEDGER_FILE = `${STATE_FOLDER}/ledger.jsonl`;
export const PENDING_FILE = `${STATE_FOLDER}/pending.json`;
export const LOCK_FILE = `${STATE_FOLDER}/lock`;
export const ACTIVITY_FOLDER = `${STATE_FOLDER}/activity`;
export const OUTPUT_FOLDER = `${STATE_FOLDER}/output`;
export const SET_ASIDE_FOLDER = `${STATE_FOLDER}/set-aside`;
export const PROBES_FILE = `${STATE_FOLDER}/cache/checks.json`;
export const GUARD_CACHE = `${STATE_FOLDER}/cache/guard.json`;
export const COMMITTED_RECEIPTS = `${STATE_FOLDER}/cache/committed-receipts`;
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
