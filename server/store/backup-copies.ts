import fs from "node:fs";
import path from "node:path";
import { ifPresent, PRIVATE_FILE, PRIVATE_FOLDER, writeWhole } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";

/** Every entry has a random id, so two ledgers that agree on this many last bytes share their history. */
const OVERLAP_BYTES = 4096;

export function plainFile(file: string): fs.Stats | null {
  const stats = ifPresent(() => fs.lstatSync(file, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : null;
}

/** It keeps the file's time, by which a hand-written task is dated. */
export function copyFile(from: string, to: string, via?: string): void {
  const stats = plainFile(from);
  if (stats) writeWhole(to, fs.readFileSync(from), stats, via);
}

export function isCurrent(copy: string, original: string): boolean {
  const [ours, theirs] = [plainFile(copy), plainFile(original)];
  if (!ours || !theirs || ours.size !== theirs.size) return false;
  return ours.ctimeMs > theirs.ctimeMs || fs.readFileSync(copy).equals(fs.readFileSync(original));
}

/** Brings the copy of a growing file up to date, at the cost of what was added. */
export function copyGrowth(from: string, to: string): void {
  const [size, copied] = [plainFile(from)?.size ?? 0, plainFile(to)?.size ?? 0];
  if (copied === 0 || copied > size || !agreeUpTo(copied, from, to)) return copyFile(from, to);
  if (copied === size) return;
  const added = bytesOf(from, copied, size);
  const descriptor = fs.openSync(to, "r+");
  try {
    // At its offset, so that two readers who do this at once write the same bytes to the same place.
    fs.writeSync(descriptor, added, 0, added.length, copied);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Whether a log is gone, or is an earlier state of its copy. One that was edited by hand is neither. */
export function isBehind(log: string, copy: string): boolean {
  const [size, copied] = [ifPresent(() => fs.statSync(log).size) ?? 0, plainFile(copy)?.size ?? 0];
  if (size >= copied) return false;
  if (size === 0) return true;
  const isEntry = (line: string): boolean => typeof parseJson(line) === "object";
  return agreeUpTo(size, log, copy) && bytesOf(copy, size, copied).toString().split("\n").some(isEntry);
}

/** Appends the lines that `to` lacks, since a hook may be appending too. Says whether there were any. */
export function addMissingLines(from: string, to: string): boolean {
  const linesOf = (file: string): string[] => (plainFile(file) ? fs.readFileSync(file, "utf8").split("\n") : []);
  const present = linesOf(to);
  const known = new Set(present);
  const missing = linesOf(from).filter((line) => line && !known.has(line));
  if (missing.length === 0) return false;
  fs.mkdirSync(path.dirname(to), { recursive: true, mode: PRIVATE_FOLDER });
  fs.appendFileSync(to, `${present.at(-1) ? "\n" : ""}${missing.join("\n")}\n`, { mode: PRIVATE_FILE });
  return true;
}

function agreeUpTo(end: number, one: string, other: string): boolean {
  const start = Math.max(0, end - OVERLAP_BYTES);
  return bytesOf(one, start, end).equals(bytesOf(other, start, end));
}

export function bytesOf(file: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(Math.max(0, end - start));
  const descriptor = fs.openSync(file, "r");
  try {
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}
