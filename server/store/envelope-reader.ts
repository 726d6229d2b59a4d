import fs from "node:fs";
import { errorMessage } from "@/lib/base/words";
import type { Envelope, EnvelopeType, Stage } from "@/lib/fcop/envelope";
import type { FileQuery, Listed } from "@/lib/fcop/envelope-index";
import { Envelopes } from "@/lib/fcop/envelopes";
import { holdsEnvelopes, type FolderPosition, folderPosition } from "@/lib/fcop/folders";
import { parseName, envelopeType } from "@/lib/fcop/names";
import { ifPresent } from "@/server/system/files";
import { WORTH_SAVING } from "./caches";
import { DoubledTasks } from "./doubled-tasks";
import { type FoundFile, readEnvelope } from "./envelope-file";
import { listFolder } from "./folder-listing";
import { ParsedCache } from "./parsed-cache";
import { isSettled, stampOf } from "./stamps";
import { UnreadFiles } from "./unread-files";

/** The files to look at. Only a watcher shelves files, and it hears of changes to them. */
export type Scope = readonly string[] | ReadonlySet<string> | "all" | "all but the shelved";

/** Keeps an index equal to a workspace's files, reading only those that changed. */
export class EnvelopeReader {
  readonly envelopes = new Envelopes([], {
    catchUp: (type, question) => this.#catchUp(type, question),
    pathsLike: (type, part) => this.#unread?.namedLike(type, part) ?? [],
    reread: (file) => this.#reread(file),
  });
  /** Folders that could not be listed, with the cause. */
  readonly unlisted = new Map<string, string>();
  /** A full refresh then only lists new files. Each is read when the index is asked something that it may answer. */
  isLazy = false;
  isLongLived = false;
  readonly #root: string;
  /** Of every file in the index. */
  readonly #stamps = new Map<string, string>();
  readonly #savesAfter: number;
  readonly #cache: ParsedCache;
  #loads = 0;
  #unread: UnreadFiles | null = null;
  /** What was read on demand since it was last taken. */
  readonly #caughtUp: Listed[] = [];
  readonly #parsed: string[] = [];
  readonly #doubled: DoubledTasks;
  #folder: string | null = null;
  /** Files come folder by folder. */
  #latest?: { folder: string; place: FolderPosition | null };

  /** It leaves a cache wherever that would have spared it more than `savesAfter` files. */
  constructor(root: string, savesAfter = WORTH_SAVING) {
    this.#root = root;
    this.#savesAfter = savesAfter;
    this.#cache = new ParsedCache(root);
    this.#doubled = new DoubledTasks(root, (file) => this.envelopes.peek(file));
  }

  /** Returns each changed file as it was and as it is. */
  refresh(folder: string | null, scope: Scope = "all"): Listed[] {
    this.#folder = folder;
    this.#latest = undefined;
    const changed: Listed[] = [];
    for (const file of typeof scope === "string" ? this.#everything() : scope) {
      if (scope !== "all but the shelved" || !this.envelopes.isShelved(file)) changed.push(...this.#refreshFile(file));
    }
    const reclassified = this.#doubled.reclassify().flatMap(({ path }) => this.envelopes.listed(path) ?? []);
    return [...this.takeCaughtUp(), ...changed, ...reclassified];
  }

  /** The files that were read on demand, and that no refresh has returned. */
  takeCaughtUp(): Listed[] {
    this.#cache.flush();
    return this.#caughtUp.splice(0);
  }

  /** The files whose text was read since the last call. The others are as an earlier reader found them. */
  takeParsed(): string[] {
    return this.#parsed.splice(0);
  }

  /** While it is lazy, the tasks' files, read or not, each with its stage. */
  taskFiles(): Map<string, Stage | null> {
    const unread = this.#unread;
    const tasks = new Map<string, Stage | null>();
    for (const folder of unread?.folders ?? [])
      for (const file of unread?.ofType("TASK", (each) => each === folder) ?? []) tasks.set(file, folder.place.stage);
    return tasks;
  }

  #everything(): Set<string> {
    this.unlisted.clear();
    this.#unread = this.isLazy ? new UnreadFiles(this.#root, this.#savesAfter) : null;
    const files = new Set<string>();
    if (this.#folder) this.#list(this.#folder, files);
    for (const file of this.#stamps.keys()) files.add(file);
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
      if (!this.#stamps.has(file)) this.#caughtUp.push(...this.#refreshFile(file));
    this.#doubled.classifyNew();
  }

  #reread(file: string): Envelope | undefined {
    const found = this.#find(file);
    if (found && stampOf(found.stats) === this.#stamps.get(file)) return this.#load(found, stampOf(found.stats));
    this.#caughtUp.push(...this.#refreshFile(file));
    return this.envelopes.peek(file);
  }

  #refreshFile(file: string): Listed[] {
    const found = this.#find(file);
    const stamp = found && stampOf(found.stats);
    if (stamp === this.#stamps.get(file)) return [];
    const before = this.envelopes.listed(file);
    if (!found || !stamp) {
      this.#stamps.delete(file);
      this.envelopes.remove(file);
      return before ? [before] : [];
    }
    const envelope = this.#load(found, stamp);
    this.#stamps.set(envelope.path, stamp);
    const after = this.envelopes.put(envelope);
    this.#doubled.notice(envelope);
    return before ? [before, after] : [after];
  }

  #find(path: string): FoundFile | undefined {
    const name = parseName(path.slice(path.lastIndexOf("/") + 1));
    const place = name && this.#position(path);
    const stats = place && ifPresent(() => fs.lstatSync(`${this.#root}/${path}`));
    return name && place && stats && !stats.isDirectory() ? { path, name, place, stats } : undefined;
  }

  /** A few files are read sooner than their part of the cache is. */
  #load(found: FoundFile, stamp: string): Envelope {
    const usesCache = ++this.#loads > Math.min(this.#savesAfter, WORTH_SAVING) && isSettled(found.stats.ctimeMs);
    const known = usesCache && this.#cache.get(found.path, found.name.name, stamp);
    if (known) return known;
    const envelope = readEnvelope(this.#root, found);
    this.#parsed.push(found.path);
    if (usesCache && !envelope.fault && this.#savesAfter < Infinity) this.#cache.set(envelope, stamp);
    // A string that is part of the file's text would keep all of that in memory.
    return this.isLongLived ? structuredClone(envelope) : envelope;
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
}
