import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { largerThan, MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { errorMessage } from "@/lib/base/words";
import type { Envelope, EnvelopeType } from "@/lib/fcop/envelope";
import { Envelopes, type FileQuery } from "@/lib/fcop/envelopes";
import { holdsEnvelopes, type FolderPosition, folderPosition } from "@/lib/fcop/folders";
import { parseName, envelopeType } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { isVersion4 } from "@/lib/fcop/version4";
import { splitFrontMatter, type SplitFile } from "@/server/fcop/front-matter";
import { entriesIn, ifPresent } from "@/server/system/files";
import { DoubledTasks } from "./doubled-tasks";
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
  readonly #unread = new Map<EnvelopeType, UnreadFiles>();
  readonly #doubled: DoubledTasks;
  #folder: string | null = null;
  /** Files come folder by folder. */
  #latest?: { folder: string; place: FolderPosition | null };

  constructor(root: string) {
    this.#root = root;
    this.#doubled = new DoubledTasks(root, (file) => this.#read.get(file)?.envelope);
  }

  /** Looks at the given paths, or at everything. Returns each changed envelope as it was and as it is. */
  refresh(folder: string | null, paths?: Iterable<string>): Envelope[] {
    this.#folder = folder;
    this.#latest = undefined;
    const changed: Envelope[] = [];
    for (const file of paths ?? this.#everything()) changed.push(...this.#refreshFile(file));
    return changed.concat(this.#doubled.reclassify());
  }

  #everything(): Set<string> {
    this.unlisted.clear();
    this.#unread.clear();
    const files = new Set<string>();
    if (this.#folder) {
      this.#list(this.#folder, (file, entry) => {
        const type = envelopeType(entry.name);
        if (type) (this.isLazy && entry.isFile() ? this.#unreadFiles(type) : files).add(file);
      });
    }
    for (const file of this.#read.keys()) files.add(file);
    return files;
  }

  #list(folder: string, found: (file: string, entry: fs.Dirent) => void): void {
    try {
      for (const entry of entriesIn(path.join(this.#root, folder))) {
        // Unlike a template, `join` gives one flat string, which the index will hold for good.
        const file = [folder, entry.name].join("/");
        if (!entry.isDirectory()) found(file, entry);
        else if (this.#position(`${file}/`)) this.#list(file, found);
      }
    } catch (error) {
      this.unlisted.set(folder, errorMessage(error));
    }
  }

  #unreadFiles(type: EnvelopeType): UnreadFiles {
    let unread = this.#unread.get(type);
    if (!unread) this.#unread.set(type, (unread = new UnreadFiles(type, (file) => this.#glance(file))));
    return unread;
  }

  #catchUp(type: EnvelopeType, question: FileQuery): void {
    for (const file of this.#unread.get(type)?.take(question) ?? []) this.#refreshFile(file);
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

  /** A file that cannot be read names no task. */
  #glance(file: string): string {
    try {
      const place = `${this.#root}/${file}`;
      return fs.statSync(place).size > MAX_ENVELOPE_BYTES ? "" : fs.readFileSync(place, AS_TEXT);
    } catch {
      return "";
    }
  }
}
