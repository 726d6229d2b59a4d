import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { Refusal } from "@/lib/commands/refusal";
import { ifPresent, makeStateFolder } from "./files";
import { LOCK_FILE } from "./paths";

const SHARED = 1;
const EXCLUSIVE = 2;
const NON_BLOCKING = 4;
const RETRY_MS = 4;
const PATIENCE_MS = 30_000;

/** flock(2): the kernel frees it when its holder dies, and it is the lock that FCoP's Python tools take. */
const flock: (descriptor: number, operation: number) => number = koffi.load(null).func("int flock(int, int)");

/** The lock file is never deleted, since that would let a second holder in. */
export function whileWriting<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  makeStateFolder(root);
  return holding(fs.openSync(path.join(root, LOCK_FILE), "a"), EXCLUSIVE, work);
}

/** Keeps a reader from seeing half a write. It creates nothing: with no lock file, nobody has written. */
export async function whileReading<Result>(root: string, work: () => Result): Promise<Result> {
  const descriptor = ifPresent(() => fs.openSync(path.join(root, LOCK_FILE), "r"));
  return descriptor === null ? work() : holding(descriptor, SHARED, work);
}

async function holding<Result>(
  descriptor: number,
  mode: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    // Waiting in the kernel would take up one of Node's few I/O threads.
    const deadline = performance.now() + PATIENCE_MS;
    while (flock(descriptor, mode | NON_BLOCKING) !== 0) {
      if (performance.now() > deadline) {
        throw new Refusal("busy", `Another command has held ${LOCK_FILE} for ${PATIENCE_MS / 1000} s. Try again.`);
      }
      await sleep(RETRY_MS);
    }
    return await work();
  } finally {
    fs.closeSync(descriptor);
  }
}
