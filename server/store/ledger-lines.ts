import fs from "node:fs";
import { crc32 } from "node:zlib";
import { withFile } from "@/server/system/files";

const NEWLINE = 0x0a;
const PIECE_BYTES = 8 * 1024;

/** In typed arrays, which a checkpoint loads without decoding them. Only the first `length` places are in use. */
export interface LineMap {
  length: number;
  /** Where each line ends in the file. */
  ends: Float64Array;
  checksums: Uint32Array;
  /** For each entry, the index of its line. */
  ofEntries: Uint32Array;
  /** Of all the lines together. */
  checksum: number;
}

export function emptyLineMap(): LineMap {
  const [checksums, ofEntries] = [new Uint32Array(), new Uint32Array()];
  return { length: 0, ends: new Float64Array(), checksums, ofEntries, checksum: 0 };
}

export function mappedBytes({ ends, length }: LineMap): number {
  return ends[length - 1] ?? 0;
}

/** Takes in the whole lines that follow those in the map. */
export function extendLineMap(map: LineMap, bytes: Buffer): void {
  const base = mappedBytes(map);
  for (let start = 0, end = 0; start < bytes.length; start = end, map.length++) {
    if (map.length === map.ends.length) makeRoom(map);
    end = bytes.indexOf(NEWLINE, start) + 1;
    map.ends[map.length] = base + end;
    map.checksums[map.length] = crc32(bytes.subarray(start, end));
  }
  if (bytes.length > 0) map.checksum = crc32(bytes, map.checksum);
}

function makeRoom(map: LineMap): void {
  const { ends, checksums, ofEntries, length } = map;
  const room = length + Math.max(256, length >> 3);
  [map.ends, map.checksums, map.ofEntries] = [new Float64Array(room), new Uint32Array(room), new Uint32Array(room)];
  map.ends.set(ends);
  map.checksums.set(checksums);
  map.ofEntries.set(ofEntries);
}

/** The lines of the entries at some positions. Null if any is no longer what it was. */
export function readEntryLines(file: string, map: LineMap, positions: readonly number[]): string[] | null {
  const decoder = new TextDecoder();
  return withFile(file, (descriptor) => {
    const texts: string[] = [];
    // Lines that are asked for together often lie together.
    let piece = { start: 0, bytes: Buffer.alloc(0) };
    for (const position of positions) {
      const line = map.ofEntries[position] ?? 0;
      const [start = 0, end = 0] = [map.ends[line - 1], map.ends[line]];
      if (start < piece.start || end > piece.start + piece.bytes.length) {
        const room = Buffer.allocUnsafe(Math.max(end - start, PIECE_BYTES));
        piece = { start, bytes: room.subarray(0, fs.readSync(descriptor, room, 0, room.length, start)) };
      }
      const bytes = piece.bytes.subarray(start - piece.start, end - piece.start);
      if (crc32(bytes) !== map.checksums[line]) return null;
      texts.push(decoder.decode(bytes));
    }
    return texts;
  });
}
