import fs from "node:fs";
import path from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { isCache } from "@/lib/evidence/change/ignored";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { entriesIn, hasCode, ifPresent, readText } from "@/server/system/files";
import { isWithin, upwardFrom } from "@/server/system/paths";
import { remove } from "@/server/system/remove";
import type { Loan } from "./loans";
import type { Relocate } from "./relocate";
import { findTouched, withParents } from "./touched";

/** For an ignored folder that holds no packages. More than this is data, too costly to copy. */
const MAX_BYTES = 1024 ** 3;
const MAX_SCRIPT_BYTES = 256 * 1024;
/** Where installers write the project's path: editable installs, and the scripts that start a package. */
const HOLDS_PATHS =
  /(\.pth|\.egg-link|\/__editable__[^/]*|\/_[^/]*editable[^/]*\.py|\/pyvenv\.cfg|\/\.?bin\/[^/]+|(^|\/)\.env[^/]*)$/;
/** Older than any source, so that `make` builds it again. */
const LONG_AGO = new Date("2000-01-01");
/** File systems round their times. */
const CLOCK_SLACK_MS = 2000;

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
  /** A folder in which nothing has changed, here or in its copy, since they were last alike. */
  isSettled?: boolean;
  /** Where a link's copy is to lead. */
  target?: string;
  /** It stands in for a link that led out of the repository. */
  isFollowed?: boolean;
}

interface Shortfall {
  tooLarge: string[];
  /** Linked packages whose copies cannot reach the `node_modules` above their originals. */
  uprooted: string[];
}

type IsSettled = (name: string, original: Original) => boolean;

/** Copies, since a run could write through a link. */
export async function borrow(request: BorrowRequest): Promise<Shortfall> {
  const { loans, top, tracked, stampsFile } = request;
  const startedAt = new Date(Date.now() - CLOCK_SLACK_MS);
  const stamps = new Map<string, string>(JSON.parse(ifPresent(() => readText(stampsFile)) ?? "[]"));
  const shortfall: Shortfall = { tooLarge: [], uprooted: [] };
  const trackedFolders = new Set<string>();
  for (const file of tracked) for (const folder of parentFolders(file)) trackedFolders.add(folder);
  const packages = loans.filter((loan) => loan.isDependency && fs.existsSync(path.join(top, loan.path)));
  const touched = await findTouched(
    packages.flatMap((loan) => [originOf(loan), path.join(top, loan.path)]),
    stampsFile,
  );
  // These are not whole copies.
  const partial = withParents([...trackedFolders, ...request.omitted]);
  // A folder that is moved into place keeps the times of what it holds, so its identity counts too.
  const folderStamp = (name: string, { stats }: Original): string =>
    `${stats.ino} ${ifPresent(() => fs.lstatSync(`${top}/${name}`))?.ino}`;
  const isSettled: IsSettled = (name, original) =>
    touched !== null &&
    !partial.has(name) &&
    !touched.has(original.file) &&
    !touched.has(`${top}/${name}`) &&
    stamps.get(name) === folderStamp(name, original);
  let seen = 0;

  for (const loan of loans) {
    if (parentFolders(loan.path).some((folder) => tracked.has(folder))) continue;
    const originals = listOriginals(loan, request, packages.includes(loan) ? isSettled : () => false);
    if (!loan.isDependency && [...originals.values()].reduce((sum, { stats }) => sum + stats.size, 0) > MAX_BYTES) {
      shortfall.tooLarge.push(loan.path);
      originals.clear();
    }
    const followed = [...originals].filter(([, { isFollowed }]) => isFollowed);
    // `find` does not look behind links, so the folders that hold one never settle.
    for (const folder of withParents(followed.map(([name]) => name))) partial.add(folder);
    for (const [name, { file }] of loan.isDependency ? followed : [])
      if ([...upwardFrom(path.dirname(file))].some((above) => fs.existsSync(`${above}/node_modules`)))
        shortfall.uprooted.push(name);
    const isOwn = (name: string): boolean => tracked.has(name) || trackedFolders.has(name);
    const copies = sweep(top, loan.path, originals, isOwn);
    fs.mkdirSync(path.dirname(path.join(top, loan.path)), { recursive: true });
    for (const [name, original] of originals) {
      const copy = `${top}/${name}`;
      const { stats } = original;
      const existing = copies.get(name);
      if (stats.isDirectory()) {
        if (!existing) fs.mkdirSync(copy, { recursive: true });
        stamps.set(name, partial.has(name) ? "" : folderStamp(name, original));
        continue;
      }
      if (trackedFolders.has(name)) continue;
      const stampWith = (copied: fs.Stats): string =>
        `${stats.ino} ${stats.ctimeMs} ${copied.ctimeMs} ${copied.mtimeMs}${original.target ?? ""}`;
      let stamp = existing && stampWith(existing);
      if (!stamp || stamp !== stamps.get(name)) {
        if (existing) fs.rmSync(copy);
        if (!copyFile(original, copy, loan, request)) continue;
        stamp = stampWith(fs.lstatSync(copy));
      }
      stamps.set(name, stamp);
      // A first copy takes seconds, and a server has others to answer.
      if (++seen % 500 === 0) await breathe();
    }
  }
  // Its time is that from which the next call looks for changes, so it must never be there with a later one.
  fs.writeFileSync(`${stampsFile}.new`, JSON.stringify([...stamps]));
  fs.utimesSync(`${stampsFile}.new`, startedAt, startedAt);
  fs.renameSync(`${stampsFile}.new`, stampsFile);
  return shortfall;
}

function parentFolders(file: string): string[] {
  const parents: string[] = [];
  for (let at = file.indexOf("/"); at > 0; at = file.indexOf("/", at + 1)) parents.push(file.slice(0, at));
  return parents;
}

/** Each folder comes before what is in it. */
function listOriginals(loan: Loan, request: BorrowRequest, isSettled: IsSettled): Map<string, Original> {
  const { tracked, omitted, relocate, top } = request;
  const originals = new Map<string, Original>();
  const origin = originOf(loan);
  /** What is copied, each with the name of its copy. */
  const roots = new Map(ifReadable(() => fs.lstatSync(origin))?.isDirectory() ? [[origin, loan.path]] : []);
  const inScratch = (place: string): string | null => {
    for (const [root, name] of roots) if (isWithin(root, place)) return path.join(top, name, place.slice(root.length));
    return relocate(place) === place ? null : relocate(place);
  };
  const visitLink = (name: string, link: Original): void => {
    const next = path.resolve(path.dirname(link.file), fs.readlinkSync(link.file));
    const real = ifReadable(() => fs.realpathSync.native(link.file));
    const copy = inScratch(next) ?? (real && inScratch(real));
    if (copy)
      return void originals.set(name, { ...link, target: path.relative(path.dirname(`${top}/${name}`), copy) || "." });
    if (!real || isWithin(real.replace(/\/$/, ""), loan.lender)) return;
    if (isInstalled(real)) return void originals.set(name, { ...link, target: next });
    roots.set(real, name);
    visit(name, real, true);
    const original = originals.get(name);
    if (original) original.isFollowed = true;
  };
  const visit = (name: string, file: string, isOutside: boolean): void => {
    if (tracked.has(name) || omitted.has(name) || isCache(name.split("/").slice(-2).join("/"))) return;
    const stats = ifReadable(() => fs.lstatSync(file));
    if (stats?.isSymbolicLink()) return visitLink(name, { file, stats });
    if (stats?.isFile()) originals.set(name, { file, stats });
    if (!stats?.isDirectory() || isBookkeeping(`${path.basename(name)}/`)) return;
    if (!isOutside && isSettled(name, { file, stats }))
      return void originals.set(name, { file, stats, isSettled: true });
    const names = ifReadable(() => fs.readdirSync(file)) ?? [];
    // A worktree's `.git` file leads to the user's repository.
    if (names.includes(".git") && !loan.isDependency && !isOutside) return;
    originals.set(name, { file, stats });
    for (const inner of names) if (inner !== ".git") visit(`${name}/${inner}`, `${file}/${inner}`, isOutside);
  };
  visit(loan.path, origin, false);
  return originals;
}

/** An interpreter finds its libraries from where it lies, and a store of packages is closed to writes. */
function isInstalled(real: string): boolean {
  return /\/bin\/[^/]+$|^\/(nix|gnu)\/store\//.test(real);
}

/** People link a worktree's node_modules or .env to the main checkout's. What leads out is copied, not linked. */
function originOf(loan: Loan): string {
  const file = path.join(loan.lender, loan.path);
  const real = ifReadable(() => fs.realpathSync.native(file)) ?? file;
  const isShared = !real.startsWith(`${loan.lender}/`) && !`${loan.lender}/`.startsWith(`${real}/`);
  return isShared ? real : file;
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
    if (stats.isDirectory() && !originals.get(name)?.isSettled)
      for (const entry of entriesIn(file)) visit(`${name}/${entry.name}`);
  };
  visit(start);
  return copies;
}

/** False if the original is gone or closed to the user, as a database's folder can be. */
function copyFile({ file, stats, target }: Original, copy: string, loan: Loan, { relocate }: BorrowRequest): boolean {
  const copied = ifReadable(() => {
    if (target !== undefined) {
      fs.symlinkSync(target, copy);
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
