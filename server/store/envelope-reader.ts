import { createHash } from "node:crypto";
import fs from "node:fs";
import { largerThan, MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { errorMessage } from "@/lib/base/words";
import type { Envelope, EnvelopeType, Stage } from "@/lib/fcop/envelope";
import { Envelopes, type FileQuery } from "@/lib/fcop/envelopes";
import { holdsEnvelopes, isFinished, type FolderPosition, folderPosition } from "@/lib/fcop/folders";
import { parseName, envelopeType } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { isVersion4 } from "@/lib/fcop/version4";
import { splitFrontMatter, type SplitFile } from "@/server/fcop/front-matter";
import { ifPresent } from "@/server/system/files";
import { WORTH_SAVING } from "./caches";
import { DoubledTasks } from "./doubled-tasks";
import { listFolder } from "./folder-listing";
import { UnreadFiles } from "./unread-files";

const AS_TEXT = { encoding: "utf8" } as const;

type FileStamp = Pick<fs.Stats, "ino" | "size" | "mtimeMs" | "ctimeMs">;

/** Keeps an index equal to a workspace's files, reading only those that changed. */
export class EnvelopeReader {
  readonly envelopes = new Envelopes([], (type, question) => this.#catchUp(type, question));
  /** Folders that could not be listed, with the cause. */
  readonly unlisted = new Map<string, string>();
  /** A full refresh then only lists new files. Each is read when the index is asked something that it may answer. */
  isLazy = false;
  readonly #root: string;
  readonly #read = new Map<string, FileStamp & { envelope: Envelope }>();
  readonly #savesAfter: number;
  #unread: UnreadFiles | null = null;
  /** What was read on demand since it was last taken. */
  readonly #caughtUp: Envelope[] = [];
  readonly #doubled: DoubledTasks;
  #folder: string | null = null;
  /** Files come folder by folder. */
  #latest?: { folder: string; place: FolderPosition | null };

  /** It leaves a cache wherever that would have spared it more than `savesAfter` files. */
  constructor(root: string, savesAfter = WORTH_SAVING) {
    this.#root = root;
    this.#savesAfter = savesAfter;
    this.#doubled = new DoubledTasks(root, (file) => this.#read.get(file)?.envelope);
  }

  /** Looks at the given paths, or at everything. Returns each changed envelope as it was and as it is. */
  refresh(folder: string | null, paths?: Iterable<string>): Envelope[] {
    this.#folder = folder;
    this.#latest = undefined;
    const changed = this.takeCaughtUp();
    for (const file of paths ?? this.#everything()) changed.push(...this.#refreshFile(file));
    return changed.concat(this.#doubled.reclassify());
  }

  /** The envelopes that were read on demand, and that no refresh has returned. */
  takeCaughtUp(): Envelope[] {
    return this.#caughtUp.splice(0);
  }

  /** While it is lazy, the finished tasks' files, read or not, each with its stage. */
  finishedTasks(): Map<string, Stage> {
    const unread = this.#unread;
    const tasks = new Map<string, Stage>();
    for (const folder of unread?.folders.filter(({ place }) => isFinished(place)) ?? [])
      for (const file of unread?.ofType("TASK", (each) => each === folder) ?? [])
        tasks.set(file, folder.place.stage ?? "archive");
    return tasks;
  }

  #everything(): Set<string> {
    this.unlisted.clear();
    this.#unread = this.isLazy ? new UnreadFiles(this.#root, this.#savesAfter) : null;
    const files = new Set<string>();
    if (this.#folder) this.#list(this.#folder, files);
    for (const file of this.#read.keys()) files.add(file);
    return files;
  }

  #list(folder: string, files: Set<string>): void {
    try {
      const listing = listFolder(this.#root, folder, this.#savesAfter);
      const place = this.#position(`${folder}/`);
      if (place) this.#unread?.folders.push({ path: folder, place, listing });
      // Unlike a template, `join` gives one flat string, which the index will hold for good.
      for (const name of this.#unread ? listing.others : [...listing.files, ...listing.others])
        if (envelopeType(name)) files.add([folder, name].join("/"));
      for (const name of listing.folders)
        if (this.#position(`${folder}/${name}/`)) this.#list(`${folder}/${name}`, files);
    } catch (error) {
      this.unlisted.set(folder, errorMessage(error));
    }
  }

  #catchUp(type: EnvelopeType, question: FileQuery): void {
    for (const file of this.#unread?.take(type, question) ?? [])
      if (!this.#read.has(file)) this.#caughtUp.push(...this.#refreshFile(file));
    this.#doubled.classifyNew();
  }

  #refreshFile(file: string): Envelope[] {
    const name = parseName(file.slice(file.lastIndexOf("/") + 1));
    if (!name) return [];
    const place = this.#position(file);
    const stats = place && ifPresent(() => fs.lstatSync(`${this.#root}/${file}`));
    const before = this.#read.get(file);
    if (!place || !stats || stats.isDirectory()) {
      this.#read.delete(file);
      this.envelopes.remove(file);
      return before ? [before.envelope] : [];
    }
    const { ino, size, mtimeMs, ctimeMs } = stats;
    if (before?.ino === ino && before.size === size && before.mtimeMs === mtimeMs && before.ctimeMs === ctimeMs)
      return [];
    const { fields, body, fault, sha256 } = this.#split(file, stats);
    const modifiedAt = stats.mtime.toISOString();
    const envelope = parseEnvelope({ path: file, name, place, modifiedAt, fields, body, fault, sha256 });
    this.#read.set(file, { ino, size, mtimeMs, ctimeMs, envelope });
    this.envelopes.put(envelope);
    this.#doubled.notice(envelope);
    return before ? [before.envelope, envelope] : [envelope];
  }

  /** Null where no envelope belongs. */
  #position(file: string): FolderPosition | null {
    const folder = file.slice(0, file.lastIndexOf("/") + 1);
    if (folder !== this.#latest?.folder) this.#latest = { folder, place: this.#placeIn(folder) };
    return this.#latest.place;
  }

  #placeIn(folder: string): FolderPosition | null {
    if (!this.#folder || !folder.startsWith(`${this.#folder}/`)) return null;
    const folders = folder.slice(this.#folder.length + 1).split("/");
    folders.pop();
    return holdsEnvelopes(folders[0] ?? "") && !folders.some((part) => part.startsWith("."))
      ? folderPosition(folders)
      : null;
  }

  #split(file: string, stats: fs.Stats): SplitFile & { sha256?: string } {
    const unread = (fault: string): SplitFile => ({ fields: {}, body: "", fault });
    if (!stats.isFile()) return unread("It is a link or a special file, and only plain files are read");
    if (stats.size > MAX_ENVELOPE_BYTES) return unread(`The file is ${largerThan(MAX_ENVELOPE_BYTES)}`);
    try {
      const text = fs.readFileSync(`${this.#root}/${file}`, AS_TEXT);
      const split = splitFrontMatter(text);
      return isVersion4(split.fields) ? { ...split, sha256: createHash("sha256").update(text).digest("hex") } : split;
    } catch (error) {
      return unread(errorMessage(error));
    }
  }
}
