import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { STAGES } from "@/lib/fcop/envelope";
import { envelopeType, parseName } from "@/lib/fcop/names";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { withoutCopyMark } from "@/lib/views/health/sync-copies";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import { checkoutAround } from "@/server/git/checkout";
import { entriesIn, hasCode, ifPresent, PRIVATE_FOLDER, readText, writeWhole } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { isWithin, LEDGER_FILE, OUTPUT_FOLDER, PENDING_FILE, STATE_FOLDER } from "@/server/system/paths";
import { logsIn } from "./activity-logs";
import { addMissingLines, copyFile, copyGrowth, isBehind, isCurrent, plainFile } from "./backup-copies";
import { backupFolder, hasLedger, HOME_FILE } from "./backup-place";
import { listFolder } from "./folder-listing";
import { formerRoots } from "./former-roots";
import { isSettled } from "./stamps";

const MANIFEST = "fcop/fcop.json";
const INDEX_FILE = "index.json";
/** A file that vanishes from these is a loss. */
const RECORDS = ["fcop", "collab/handoffs", OUTPUT_FOLDER, `${STATE_FOLDER}/objects`];
/** Files leave these in the ordinary course of things, so they come back only with the whole workspace. */
const TRAYS = ["_inbox", `${STATE_FOLDER}/set-aside`];
/** In a larger folder only new names are looked for. A changed envelope is copied when it is read. */
const COMPARED_UP_TO = 100;

const indexSchema = z.object({
  /** The folders that were in step with their copies, each with its time then and the folders in it. */
  folders: z.record(z.string(), z.object({ changed: z.number(), within: z.array(z.string()) })),
  /** Every path that the project has had. */
  roots: z.array(z.string()),
  /** The names of envelopes that were deleted on purpose. Their ids stay taken. */
  forgotten: z.array(z.string()),
  /** The coding tools' files that `connect` wrote. */
  toolFiles: z.array(z.string()),
});
type Index = z.output<typeof indexSchema>;

/** The copy of a workspace that outlives `git clean`, `git stash --all` and a checkout. It never takes in a loss. */
export class Backup {
  readonly root: string;
  readonly folder: string;
  /** Files that are here, and are missing or older in the project, as of the last update. */
  lost: string[] = [];
  /** Tasks' files in the project that are earlier states of those here. */
  outdated: string[] = [];

  private constructor(root: string, folder: string) {
    this.root = root;
    this.folder = folder;
  }

  /** Null without git. */
  static of(root: string): Backup | null {
    const folder = backupFolder(root);
    return folder ? new Backup(root, folder) : null;
  }

  get index(): Index {
    const text = ifPresent(() => readText(this.#copy(INDEX_FILE))) ?? "";
    return indexSchema.safeParse(parseJson(text)).data ?? { folders: {}, roots: [], forgotten: [], toolFiles: [] };
  }

  /** The paths that the project has had. Before the first update, only its ledger can tell. */
  get roots(): string[] {
    const { roots } = this.index;
    return roots.length > 0 ? roots : formerRoots(this.root);
  }

  /** What the workspace cannot be used without, if that is gone or was put back to an earlier state. */
  get wiped(): string[] {
    const lacksManifest = fs.existsSync(this.#copy(MANIFEST)) && !fs.existsSync(this.#own(MANIFEST));
    const lacksLedger = isBehind(this.#own(LEDGER_FILE), this.#copy(LEDGER_FILE));
    return [...(lacksManifest ? [MANIFEST] : []), ...(lacksLedger ? [LEDGER_FILE] : [])];
  }

  /** Takes in new files, and changes to the envelopes that were `read`. With `thorough`, it compares every file. */
  update(read: readonly string[], toolFiles: string[], thorough = false): void {
    if (!hasLedger(this.root) || this.wiped.length > 0) return;
    ifWritable(() => {
      const before = this.index;
      const isFirst = before.roots.length === 0;
      const roots = [...new Set([...(isFirst ? this.roots : before.roots), this.root])];
      const index: Index = { ...before, folders: {}, roots, toolFiles };
      const found: Found = { index, known: thorough ? {} : before.folders, thorough, missing: [] };
      this.outdated = [];
      for (const file of read) this.#keep(file);
      for (const folder of [...RECORDS, ...TRAYS]) this.#walk(folder, found);
      for (const file of [MANIFEST, SETTINGS_FILE, ...toolFiles]) this.#keep(file);
      this.lost = this.#withoutMoved(found.missing);
      // Hooks write each event to both.
      if (isFirst || thorough) this.#keepActivity();
      if (!fs.existsSync(this.#own(PENDING_FILE))) this.endWrite([]);
      this.#claim();
      if (JSON.stringify(index) !== JSON.stringify(before)) this.saveIndex(index);
    });
  }

  keep(files: readonly string[]): void {
    if (!hasLedger(this.root) || this.wiped.length > 0) return;
    ifWritable(() => {
      for (const file of files) this.#keep(file);
    });
  }

  keepToolFiles(): void {
    ifWritable(() => {
      for (const file of this.index.toolFiles) this.#keep(file);
    });
  }

  /** With the journal's plan here too, a write that is killed halfway can be finished after a restore. */
  beginWrite(): void {
    ifWritable(() => copyFile(this.#own(PENDING_FILE), this.#copy(PENDING_FILE)));
  }

  endWrite(changed: readonly string[]): void {
    ifWritable(() => {
      const gone = changed.filter((file) => !fs.existsSync(this.#own(file)));
      for (const file of changed) copyFile(this.#own(file), this.#copy(file));
      copyGrowth(this.#own(LEDGER_FILE), this.#copy(LEDGER_FILE));
      for (const file of [...gone, PENDING_FILE]) if (plainFile(this.#copy(file))) this.drop(file);
    });
  }

  /** For a file that Holdpoint itself removed. */
  drop(file: string): void {
    fs.rmSync(this.#copy(file), { force: true });
  }

  saveIndex(index: Index): void {
    writeWhole(this.#copy(INDEX_FILE), JSON.stringify(index));
  }

  /** Every folder and file of the records here, folders first. */
  contents(): { folders: string[]; files: string[] } {
    const folders = [...RECORDS, ...TRAYS].filter((folder) => fs.existsSync(this.#copy(folder)));
    const files: string[] = [];
    for (const folder of folders) {
      for (const entry of listed(this.#copy(folder)))
        (entry.isDirectory() ? folders : files).push(`${folder}/${entry.name}`);
    }
    return { folders, files };
  }

  /** Whether the project holds a file of this name that is no earlier state of the copy at `file`. */
  isSuperseded(file: string): boolean {
    return placesOf(file).some((place) => plainFile(this.#own(place)) && !this.isOutdated(place));
  }

  /** A task's trail only grows, so a shorter one was brought back by git. */
  isOutdated(file: string): boolean {
    if (!isTask(file)) return false;
    const copies = placesOf(file).filter((place) => plainFile(this.#copy(place)));
    const length = copies.length > 0 ? trailLength(this.#own(file)) : null;
    if (length === null) return false;
    return copies.some((place) => (place !== file || length > 0) && length < (trailLength(this.#copy(place)) ?? 0));
  }

  #walk(folder: string, found: Found): void {
    const stats = ifPresent(() => fs.lstatSync(this.#own(folder), { throwIfNoEntry: false }));
    if (stats && !stats.isDirectory()) return;
    const known = found.known[folder];
    const state = known && known.changed === stats?.ctimeMs ? known : this.#compare(folder, stats?.ctimeMs, found);
    if (state.changed > 0) found.index.folders[folder] = state;
    for (const name of state.within) this.#walk(`${folder}/${name}`, found);
  }

  /** `changed` is 0 for a folder that must be looked at again next time. */
  #compare(folder: string, changed: number | undefined, found: Found): Index["folders"][string] {
    const stamp = changed !== undefined && isSettled(changed) ? changed : 0;
    if (!found.thorough && this.#hasSameFiles(folder)) return { changed: stamp, within: [] };
    const faults = found.missing.length + this.outdated.length;
    const [own, copies] = [listed(this.#own(folder)), listed(this.#copy(folder))];
    if (changed !== undefined) fs.mkdirSync(this.#copy(folder), { recursive: true, mode: PRIVATE_FOLDER });
    const unmatched = new Set(copies.filter((entry) => entry.isFile()).map(({ name }) => name));
    for (const { name } of own) {
      const isNew = !unmatched.delete(name);
      if (isNew || found.thorough || own.length <= COMPARED_UP_TO) this.#keep(`${folder}/${name}`);
    }
    for (const name of unmatched) {
      if (TRAYS.some((tray) => isWithin(tray, folder))) this.drop(`${folder}/${name}`);
      else found.missing.push(`${folder}/${name}`);
    }
    const within = new Set([...own, ...copies].filter((entry) => entry.isDirectory()).map(({ name }) => name));
    const isInStep = found.missing.length + this.outdated.length === faults;
    return { changed: isInStep ? stamp : 0, within: [...within] };
  }

  /** Whether a large folder and its copy hold the very same names, as they do after each of our own writes. */
  #hasSameFiles(folder: string): boolean {
    const own = listFolder(this.root, folder);
    if (own.files.length <= COMPARED_UP_TO || own.folders.length + own.others.length > 0) return false;
    const copies = ifPresent(() => fs.readdirSync(this.#copy(folder))) ?? [];
    return copies.length === own.files.length && copies.every((name, index) => name === own.files[index]);
  }

  #keep(file: string): void {
    if (isCurrent(this.#copy(file), this.#own(file)) || !plainFile(this.#own(file))) return;
    if (this.isOutdated(file)) this.outdated.push(file);
    else copyFile(this.#own(file), this.#copy(file));
  }

  /** A file that was moved, renamed or a second copy has another that bears its id, and is no loss. */
  #withoutMoved(missing: string[]): string[] {
    if (missing.length === 0) return [];
    const present = this.contents().files.filter((file) => plainFile(this.#own(file)) && !this.outdated.includes(file));
    const borne = new Set(present.filter((file) => withoutCopyMark(file) === file).map(identity));
    const moved = missing.filter((file) => borne.has(identity(file)));
    for (const file of moved) this.drop(file);
    return missing.filter((file) => !borne.has(identity(file)));
  }

  #keepActivity(): void {
    for (const log of logsIn(this.root)) {
      if (plainFile(this.#copy(log.path))?.size !== log.bytes)
        addMissingLines(this.#own(log.path), this.#copy(log.path));
    }
  }

  /** Tells the other worktrees where the workspace is, unless git does. */
  #claim(): void {
    const checkout = checkoutAround(this.root);
    if (!checkout || checkout.commonDir === path.join(checkout.top, ".git")) return;
    const home = this.#copy(HOME_FILE);
    if (ifPresent(() => readText(home)) !== checkout.top) writeWhole(home, checkout.top);
  }

  #own(file: string): string {
    return `${this.root}/${file}`;
  }

  #copy(file: string): string {
    return `${this.folder}/${file}`;
  }
}

/** What one update has found so far. */
interface Found {
  index: Index;
  known: Index["folders"];
  thorough: boolean;
  missing: string[];
}

/** A sandbox may shut git's folder, and a disk may be full. The next command that can write catches up. */
function ifWritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, "EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "EFBIG", "EIO", "ENOENT")) throw error;
  }
}

/** Without locks and temporary files. */
function listed(folder: string): fs.Dirent[] {
  return entriesIn(folder).filter(({ name }) => !name.startsWith(".") && !/\.lock$|^tmp_obj_/.test(name));
}

/** A file's own path, and for a task those in the other stages. */
function placesOf(file: string): string[] {
  const name = path.posix.basename(file);
  const stages = isTask(file) ? STAGES.map((stage) => `fcop/_lifecycle/${stage}/${name}`) : [];
  return [...new Set([file, ...stages])];
}

function isTask(file: string): boolean {
  return isWithin("fcop", file) && envelopeType(path.posix.basename(file)) === "TASK";
}

function identity(file: string): string {
  const name = withoutCopyMark(path.posix.basename(file));
  return (isWithin("fcop", file) && parseName(name)?.id) || `${path.posix.dirname(file)}/${name}`;
}

/** Null for a file that cannot be read. */
function trailLength(file: string): number | null {
  if ((plainFile(file)?.size ?? Infinity) > MAX_ENVELOPE_BYTES) return null;
  const { fields, fault } = splitFrontMatter(fs.readFileSync(file, "utf8"));
  if (fault) return null;
  return Array.isArray(fields.transitions) ? fields.transitions.length : 0;
}
