import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { isCache } from "@/lib/evidence/change/ignored";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { entriesIn, hasCode, ifPresent, readText } from "@/server/system/files";
import { remove } from "@/server/system/remove";
import type { Loan } from "./loans";
import type { Relocate } from "./relocate";

/** For an ignored folder that holds no packages. More than this is data, too costly to copy. */
const MAX_BYTES = 1024 ** 3;
const MAX_SCRIPT_BYTES = 256 * 1024;
/** Where installers write the project's path: editable installs, and the scripts that start a package. */
const HOLDS_PATHS =
  /(\.pth|\.egg-link|\/__editable__[^/]*|\/_[^/]*editable[^/]*\.py|\/pyvenv\.cfg|\/\.?bin\/[^/]+|(^|\/)\.env[^/]*)$/;
/** Older than any source, so that `make` builds it again. */
const LONG_AGO = new Date("2000-01-01");

interface BorrowRequest {
  loans: Loan[];
  top: string;
  /** The checkout's own files, which no loan replaces. */
  tracked: ReadonlySet<string>;
  omitted: ReadonlySet<string>;
  relocate: Relocate;
  /** Remembers how each file and its copy last were, so that only what changed is copied again. */
  stampsFile: string;
}

interface Original {
  file: string;
  stats: fs.Stats;
}

/** Copies, since a run could write through a link. Gives a fingerprint of what was copied, and what was too large. */
export async function borrow(request: BorrowRequest): Promise<{ fingerprint: string; tooLarge: string[] }> {
  const { loans, top, tracked, stampsFile } = request;
  const known = new Map<string, string>(JSON.parse(ifPresent(() => readText(stampsFile)) ?? "[]"));
  const stamps = new Map<string, string>();
  const fingerprint = createHash("sha256");
  const tooLarge: string[] = [];
  const trackedFolders = new Set<string>();
  for (const file of tracked) for (const folder of parentsOf(file)) trackedFolders.add(folder);
  let hasCopied = false;

  for (const loan of loans) {
    if (parentsOf(loan.path).some((folder) => tracked.has(folder))) continue;
    const originals = listOriginals(loan, request);
    if (!loan.isDependency && [...originals.values()].reduce((sum, { stats }) => sum + stats.size, 0) > MAX_BYTES) {
      tooLarge.push(loan.path);
      originals.clear();
    }
    const isOwn = (name: string): boolean => tracked.has(name) || trackedFolders.has(name);
    const copies = sweep(top, loan.path, originals, isOwn);
    fs.mkdirSync(path.dirname(path.join(top, loan.path)), { recursive: true });
    for (const [name, original] of originals) {
      const copy = `${top}/${name}`;
      const { stats } = original;
      const existing = copies.get(name);
      if (stats.isDirectory()) {
        if (!existing) fs.mkdirSync(copy, { recursive: true });
        continue;
      }
      if (trackedFolders.has(name)) continue;
      fingerprint.update(`${name}\0${stats.size} ${stats.mtimeMs}\0`);
      const stampWith = (copied: fs.Stats): string =>
        `${stats.ino} ${stats.ctimeMs} ${copied.ctimeMs} ${copied.mtimeMs}`;
      let stamp = existing && stampWith(existing);
      if (!stamp || stamp !== known.get(name)) {
        if (existing) fs.rmSync(copy);
        hasCopied = true;
        if (!copyFile(original, copy, loan, request)) continue;
        stamp = stampWith(fs.lstatSync(copy));
      }
      stamps.set(name, stamp);
      // A first copy takes seconds, and a server has others to answer.
      if (stamps.size % 500 === 0) await breathe();
    }
  }
  if (hasCopied) fs.writeFileSync(stampsFile, JSON.stringify([...stamps]));
  return { fingerprint: fingerprint.digest("hex").slice(0, 32), tooLarge };
}

function parentsOf(file: string): string[] {
  const parents: string[] = [];
  for (let at = file.indexOf("/"); at > 0; at = file.indexOf("/", at + 1)) parents.push(file.slice(0, at));
  return parents;
}

/** Each folder comes before what is in it. */
function listOriginals(loan: Loan, { tracked, omitted }: BorrowRequest): Map<string, Original> {
  const originals = new Map<string, Original>();
  const visit = (name: string, file: string): void => {
    if (tracked.has(name) || omitted.has(name) || isCache(name.split("/").slice(-2).join("/"))) return;
    const stats = ifReadable(() => fs.lstatSync(file));
    if (stats?.isFile() || stats?.isSymbolicLink()) originals.set(name, { file, stats });
    if (!stats?.isDirectory() || isBookkeeping(`${path.basename(name)}/`)) return;
    const names = ifReadable(() => fs.readdirSync(file)) ?? [];
    // A worktree's `.git` file leads to the user's repository.
    if (names.includes(".git") && !loan.isDependency) return;
    originals.set(name, { file, stats });
    for (const inner of names) if (inner !== ".git") visit(`${name}/${inner}`, `${file}/${inner}`);
  };
  const file = path.join(loan.lender, loan.path);
  // People link a worktree's node_modules or .env to the main checkout's. What leads out is copied, not linked.
  const real = ifReadable(() => fs.realpathSync(file)) ?? file;
  const isShared = !real.startsWith(`${loan.lender}/`) && !`${loan.lender}/`.startsWith(`${real}/`);
  visit(loan.path, isShared ? real : file);
  return originals;
}

/** Removes what is no longer lent, or was left by a run. Gives what remains. */
function sweep(
  top: string,
  start: string,
  originals: ReadonlyMap<string, Original>,
  isOwn: (name: string) => boolean,
): Map<string, fs.Stats> {
  const copies = new Map<string, fs.Stats>();
  const visit = (name: string): void => {
    const file = `${top}/${name}`;
    const stats = ifPresent(() => fs.lstatSync(file));
    if (!stats) return;
    if (!isOwn(name) && originals.get(name)?.stats.isDirectory() !== stats.isDirectory()) return remove(file);
    copies.set(name, stats);
    if (stats.isDirectory()) for (const entry of entriesIn(file)) visit(`${name}/${entry.name}`);
  };
  visit(start);
  return copies;
}

/** False if the original is gone or closed to the user, as a database's folder can be. */
function copyFile({ file, stats }: Original, copy: string, loan: Loan, { relocate }: BorrowRequest): boolean {
  const copied = ifReadable(() => {
    if (stats.isSymbolicLink()) {
      const target = path.resolve(path.dirname(file), fs.readlinkSync(file));
      const shared = fs.realpathSync(path.join(loan.lender, loan.path));
      const staysInLoan = target.startsWith(`${shared}/`);
      fs.symlinkSync(staysInLoan ? path.relative(path.dirname(file), target) : relocate(target), copy);
      return true;
    }
    const bytes = stats.size <= MAX_SCRIPT_BYTES && HOLDS_PATHS.test(file) ? fs.readFileSync(file) : null;
    const text = bytes && !bytes.includes(0) ? bytes.toString() : "";
    if (relocate(text) !== text) fs.writeFileSync(copy, relocate(text), { mode: stats.mode });
    else fs.copyFileSync(file, copy, fs.constants.COPYFILE_FICLONE);
    const time = loan.isDependency ? stats.mtime : LONG_AGO;
    fs.utimesSync(copy, time, time);
    return true;
  });
  return copied !== null;
}

function ifReadable<Value>(read: () => Value): Value | null {
  try {
    return ifPresent(read);
  } catch (error) {
    if (hasCode(error, "EACCES", "ELOOP")) return null;
    throw error;
  }
}
