import fs from "node:fs";
import path from "node:path";
import { largerThan } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { relativePath, STATE_FOLDER, upwardFrom } from "./paths";

/** Records hold prompts, diffs and output, so they are for their user alone. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
/** For a file of the project, which the umask decides on. */
export const ORDINARY_FILE = 0o666;
export const TEMPORARY_NAME = ".holdpoint-write.tmp";
/** Readers write side by side, so each writes under a name of its own. */
const OWN_TEMPORARY = `.holdpoint-copy-${process.pid}.tmp`;

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** Runs a read of something that may not exist. */
export function ifPresent<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return null;
    throw error;
  }
}

/** Runs `use` on the file, open for reading. Null if it is not there. */
export function withFile<Result>(file: string, use: (descriptor: number) => Result): Result | null {
  const descriptor = ifPresent(() => fs.openSync(file, "r"));
  if (descriptor === null) return null;
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readText(file: string): string {
  return new TextDecoder().decode(fs.readFileSync(file));
}

export function entriesIn(folder: string): fs.Dirent[] {
  return ifPresent(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
}

export function makeStateFolder(root: string): void {
  if (makeOwnFolder(root, STATE_FOLDER))
    fs.writeFileSync(path.join(root, STATE_FOLDER, ".gitignore"), "*\n", { mode: PRIVATE_FILE });
}

/** Makes one of Holdpoint's folders, from the project root, and says whether it is new. */
export function makeOwnFolder(root: string, folder: string): boolean {
  refuseLinks(root, folder);
  return fs.mkdirSync(path.join(root, folder), { recursive: true, mode: PRIVATE_FOLDER }) !== undefined;
}

/** A cloned repository may hold a link in place of one of our files or folders, to have us write elsewhere. */
export function refuseLinks(root: string, file: string): void {
  for (let place = file; place !== path.posix.dirname(place); place = path.posix.dirname(place)) {
    if (ifPresent(() => fs.lstatSync(path.join(root, place), { throwIfNoEntry: false }))?.isSymbolicLink())
      throw new Refusal("unreadable", `${place} is a link, and Holdpoint writes through none. Put the real one there.`);
  }
}

/** Creates a whole file at once. False if the name is taken: nothing is ever overwritten. */
export function publish(file: string, content: string, mode?: number): boolean {
  const temporary = writeBeside(file, content, mode);
  try {
    fs.linkSync(temporary, file);
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  } finally {
    fs.rmSync(temporary);
    syncFolder(path.dirname(file));
  }
}

export function replace(file: string, content: string | Buffer, mode?: number): void {
  fs.renameSync(writeBeside(file, content, mode), file);
  syncFolder(path.dirname(file));
}

/** For a copy or a cache: it needs no lock, and is not flushed. */
export function writeWhole(file: string, content: string | Buffer, times?: fs.Stats, via = OWN_TEMPORARY): void {
  const temporary = path.join(path.dirname(file), via);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  fs.rmSync(temporary, { force: true });
  fs.writeFileSync(temporary, content, { flag: "wx", mode: PRIVATE_FILE });
  if (times) fs.utimesSync(temporary, times.atime, times.mtime);
  fs.renameSync(temporary, file);
}

/** Callers hold the write lock, so one temporary name serves, and the next write clears what a kill left. */
function writeBeside(file: string, content: string | Buffer, mode = PRIVATE_FILE): string {
  const temporary = path.join(path.dirname(file), TEMPORARY_NAME);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: mode === PRIVATE_FILE ? PRIVATE_FOLDER : undefined });
  fs.rmSync(temporary, { force: true });
  fs.writeFileSync(temporary, content, { flush: true, flag: "wx", mode });
  return temporary;
}

export function syncFolder(folder: string): void {
  // Windows flushes only what is open for writing, which a folder cannot be.
  if (process.platform === "win32") return;
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Writes a file of the person's. It may hold keys, so it is never open to more users than it was. */
export function rewrite(file: string, text: string): void {
  const mode = ifPresent(() => fs.statSync(file).mode) ?? undefined;
  replace(file, text, mode ?? ORDINARY_FILE);
  // A new file's mode loses what the umask takes.
  if (mode !== undefined) fs.chmodSync(file, mode);
}

/** Text that gives the same bytes when it is saved again, BOM included. Throws where they are not UTF-8. */
export function exactText(bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error("It is not UTF-8 text", { cause });
  }
}

/** Why a file is too large to read. Null if it is not, or is not there. */
export function sizeFault(file: string, maxBytes: number): string | null {
  const size = ifPresent(() => fs.statSync(file).size) ?? 0;
  return size > maxBytes ? `The file is ${largerThan(maxBytes)}` : null;
}

/** Whether links take a path out of `root`. One that does not exist yet goes where its nearest folder does. */
export function leadsOut(root: string, file: string): boolean {
  for (const place of upwardFrom(path.resolve(root, file))) {
    if (place === root) break;
    const real = ifPresent(() => fs.realpathSync.native(place));
    if (real) return /^\.\.(\/|$)/.test(relativePath(fs.realpathSync.native(root), real));
  }
  return false;
}
