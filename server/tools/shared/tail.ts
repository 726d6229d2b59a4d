import fs from "node:fs";
import { type Fields, isFields } from "@/lib/base/fields";
import { ifPresent } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";

const TAIL_BYTES = 2 * 1024 * 1024;

/** The rows near a transcript's end that hold `needle`, newest first. Its cost does not grow with the file. */
export function* lastRows(file: string | undefined, needle: string): Generator<Fields> {
  const tail = file ? readTail(file) : Buffer.alloc(0);
  for (let found = tail.lastIndexOf(needle); found >= 0;) {
    const start = tail.lastIndexOf("\n", found) + 1;
    const end = tail.indexOf("\n", found);
    const row = parseJson(tail.toString("utf8", start, end < 0 ? undefined : end));
    if (isFields(row)) yield row;
    found = start > 0 ? tail.lastIndexOf(needle, start - 1) : -1;
  }
}

export function readTail(file: string, bytes = TAIL_BYTES): Buffer {
  const stats = ifPresent(() => fs.statSync(file));
  if (!stats?.isFile()) return Buffer.alloc(0);
  const buffer = Buffer.allocUnsafe(Math.min(stats.size, bytes));
  const descriptor = fs.openSync(file, "r");
  try {
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, stats.size - buffer.length));
  } finally {
    fs.closeSync(descriptor);
  }
}
