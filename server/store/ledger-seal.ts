// A file's time and size cannot tell an edit and an append from an append alone, so a checkpoint of the ledger needs
// every byte compared. The seal remembers that they were, for as long as nobody but the journal touches the file.
import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import { ifPresent, withFile } from "@/server/system/files";
import { appendLines } from "@/server/system/json-lines";
import { LEDGER_FILE, LEDGER_SEAL } from "@/server/system/paths";
import { loadOwnCache, saveOwnCache } from "./caches";
import { hasCoarseClock, settledStamp, stampOf } from "./stamps";

const PIECE_BYTES = 256 * 1024;

/** The first bytes of the ledger. */
export interface Beginning {
  bytes: number;
  checksum: number;
}

/** With this stamp, the file began so. */
interface Seal extends Beginning {
  stamp: string;
}

export function ledgerBeginsWith(root: string, { bytes, checksum }: Beginning, { seals }: { seals: boolean }): boolean {
  const file = path.join(root, LEDGER_FILE);
  const seal = intactSeal(root);
  if (seal?.bytes === bytes && seal.checksum === checksum) return true;
  const stamp = settledStamp(file);
  if (checksumOf(file, bytes) !== checksum) return false;
  if (stamp && seals) saveOwnCache(root, LEDGER_SEAL, { stamp, bytes, checksum } satisfies Seal);
  return true;
}

/** Needs the write lock. */
export function appendToLedger(root: string, entries: readonly unknown[]): void {
  const file = path.join(root, LEDGER_FILE);
  const seal = intactSeal(root);
  appendLines(file, entries, { durable: true });
  const stats = fs.statSync(file);
  if (seal && !hasCoarseClock(stats.ctimeMs))
    saveOwnCache(root, LEDGER_SEAL, { ...seal, stamp: stampOf(stats) } satisfies Seal);
}

/** For a line that turned out to have changed all the same, by an edit during an append. */
export function breakSeal(root: string): void {
  if (intactSeal(root)) saveOwnCache(root, LEDGER_SEAL, undefined);
}

function intactSeal(root: string): Seal | undefined {
  const seal = loadOwnCache<Seal>(root, LEDGER_SEAL);
  const stats = ifPresent(() => fs.statSync(path.join(root, LEDGER_FILE)));
  return stats && seal?.stamp === stampOf(stats) ? seal : undefined;
}

/** Null where the file is shorter. */
function checksumOf(file: string, bytes: number): number | null {
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  return withFile(file, (descriptor) => {
    let checksum = 0;
    for (let left = bytes; left > 0;) {
      const read = fs.readSync(descriptor, piece, 0, Math.min(left, PIECE_BYTES), null);
      if (read === 0) return null;
      checksum = crc32(piece.subarray(0, read), checksum);
      left -= read;
    }
    return checksum;
  });
}
