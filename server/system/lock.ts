import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@/lib/base/refusal";
import { ifPresent, makeStateFolder, PRIVATE_FILE, refuseLinks } from "./files";
import { type LockMode, tryLock } from "./kernel-lock";
import { LOCK_FILE } from "./paths";

const RETRY_MS = 4;
/** Outlasts any look by `isKept`, which holds the lock for an instant. */
const LOOK_MS = 500;
const PATIENCE_MS = 30_000;
/** As long as FCoP's reference waits for the same locks. */
const FCOP_PATIENCE_MS = 15_000;

/** The lock file is never deleted, since that would let a second holder in. */
export function whileWriting<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  return holding(openLock(root, LOCK_FILE), "exclusive", work);
}

function openLock(root: string, file: string): number {
  makeStateFolder(root);
  refuseLinks(root, file);
  return fs.openSync(path.join(root, file), "a+", PRIVATE_FILE);
}

/** Keeps a reader from seeing half a write. It creates nothing: with no lock file, nobody has written. */
export async function whileReading<Result>(root: string, work: () => Result): Promise<Result> {
  const descriptor = ifPresent(() => fs.openSync(path.join(root, LOCK_FILE), "r"));
  return descriptor === null ? work() : holding(descriptor, "shared", work);
}

/** Holds a lock until the result is called, or this process ends. Null if another process keeps it. */
export async function keep(root: string, file: string): Promise<(() => void) | null> {
  const descriptor = openLock(root, file);
  const release = (): void => fs.closeSync(descriptor);
  if (await within(LOOK_MS, () => tryLock(descriptor, "exclusive"))) return release;
  release();
  return null;
}

export function isKept(root: string, file: string): boolean {
  const descriptor = ifPresent(() => fs.openSync(path.join(root, file), "r"));
  if (descriptor === null) return false;
  const isFree = tryLock(descriptor, "shared");
  fs.closeSync(descriptor);
  return !isFree;
}

async function holding<Result>(
  descriptor: number,
  mode: LockMode,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    if (!(await within(PATIENCE_MS, () => tryLock(descriptor, mode)))) {
      throw new Refusal("busy", `Another command has held ${LOCK_FILE} for ${PATIENCE_MS / 1000} s. Try again.`);
    }
    return await work();
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Polls, since waiting in the kernel would take up one of Node's few I/O threads. */
async function within(patienceMs: number, succeeds: () => boolean): Promise<boolean> {
  const deadline = performance.now() + patienceMs;
  while (!succeeds()) {
    if (performance.now() > deadline) return false;
    await sleep(RETRY_MS);
  }
  return true;
}

/** A lock that other FCoP programs take too, and the task that it guards. */
export interface Lock {
  file: string;
  guards: string;
}

/** The locks that one write takes after its own, and keeps to its end. */
export class HeldLocks {
  readonly #descriptors = new Map<string, number>();

  tryTake({ file }: Lock): boolean {
    if (this.#descriptors.has(file)) return true;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const descriptor = fs.openSync(file, "a+", PRIVATE_FILE);
    const isTaken = tryLock(descriptor, "exclusive");
    if (isTaken) this.#descriptors.set(file, descriptor);
    else fs.closeSync(descriptor);
    return isTaken;
  }

  takeNow(lock: Lock): void {
    if (this.tryTake(lock)) return;
    const message = `Another FCoP program is working on ${lock.guards}, and holds ${lock.file}. Try again.`;
    throw new Refusal("busy", message, "LOCK_RECOVERY_REQUIRED");
  }

  async take(lock: Lock): Promise<void> {
    await within(FCOP_PATIENCE_MS, () => this.tryTake(lock));
    this.takeNow(lock);
  }

  release(): void {
    for (const descriptor of this.#descriptors.values()) fs.closeSync(descriptor);
    this.#descriptors.clear();
  }
}
