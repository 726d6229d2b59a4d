import fs from "node:fs";
import { crc32 } from "node:zlib";
import { ifPresent, withFile } from "@/server/system/files";
import { isSettled } from "./folder-listing";

const NEWLINE = 0x0a;
const PIECE_BYTES = 256 * 1024;

/** Where the lines that were read lie in a file, and what they held. */
export interface LineMap {
  /** Each line's start, and then the end of the last. */
  offsets: number[];
  checksums: number[];
  /** Of all of them together. */
  checksum: number;
}

export function emptyLineMap(): LineMap {
  return { offsets: [0], checksums: [], checksum: 0 };
}

export function mappedBytes({ offsets }: LineMap): number {
  return offsets.at(-1) ?? 0;
}

/** Takes in the whole lines that follow those in the map. */
export function extendLineMap(map: LineMap, bytes: Buffer): void {
  const base = mappedBytes(map);
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start) + 1;
    map.offsets.push(base + end);
    map.checksums.push(crc32(bytes.subarray(start, end)) | 0);
  }
  if (bytes.length > 0) map.checksum = crc32(bytes, map.checksum);
}

/** A hook reads the ledger twice: for the guard, and for its own work. */
let confirmed = "";

/** Every byte is compared, since a file's time and size cannot tell an edit and an append from an append alone. */
export function beginsAsMapped(file: string, map: LineMap): boolean {
  const stats = ifPresent(() => fs.statSync(file));
  const question = [file, stats?.ino, stats?.size, stats?.ctimeMs, mappedBytes(map), map.checksum].join();
  if (question === confirmed) return true;
  const isLasting = stats !== null && isSettled(stats.ctimeMs);
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  const isSame = withFile(file, (descriptor) => {
    let checksum = 0;
    for (let left = mappedBytes(map); left > 0;) {
      const read = fs.readSync(descriptor, piece, 0, Math.min(left, PIECE_BYTES), null);
      if (read === 0) return false;
      checksum = crc32(piece.subarray(0, read), checksum);
      left -= read;
    }
    return checksum === map.checksum;
  });
  if (isSame && isLasting) confirmed = question;
  return isSame === true;
}

/** Lines by their index. Null if any is no longer what it was. */
export function readMappedLines(file: string, { offsets, checksums }: LineMap, indexes: number[]): string[] | null {
  const decoder = new TextDecoder();
  return withFile(file, (descriptor) => {
    const texts: string[] = [];
    for (const index of indexes) {
      const [start = 0, end = 0] = offsets.slice(index, index + 2);
      const bytes = Buffer.allocUnsafe(end - start);
      const read = fs.readSync(descriptor, bytes, 0, bytes.length, start);
      if (read < bytes.length || (crc32(bytes) | 0) !== checksums[index]) return null;
      texts.push(decoder.decode(bytes));
    }
    return texts;
  });
}
