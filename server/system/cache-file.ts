// What is kept only to save time. A file that is missing, damaged or another build's counts as none.
import fs from "node:fs";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { writeWhole } from "./files";

const CHECKSUM_BYTES = 4;

/** A bundle is named after its content, so what one build derived fails the checksum of the next. */
function checksum(bytes: Buffer): number {
  return crc32(bytes, crc32(path.basename(__filename)));
}

export function loadCache<Value>(file: string): Value | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const content = bytes.subarray(CHECKSUM_BYTES);
    return bytes.readUInt32BE() === checksum(content) ? (deserialize(content) as Value) : undefined;
  } catch {
    return undefined;
  }
}

export function saveCache(file: string, value: unknown): void {
  const content = serialize(value);
  const head = Buffer.alloc(CHECKSUM_BYTES);
  head.writeUInt32BE(checksum(content));
  try {
    writeWhole(file, Buffer.concat([head, content]));
  } catch {
    // In a sandbox, or on a full disk, the next command is slower and answers the same.
  }
}
