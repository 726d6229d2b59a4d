import fs from "node:fs";
import path from "node:path";
import type { Envelope } from "@/lib/fcop/envelope";
import { Envelopes } from "@/lib/fcop/envelopes";
import { parseName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { holdsEnvelopes, placeOf } from "@/lib/fcop/place";
import { messageOf } from "@/lib/text/words";
import { entriesIn, ifPresent, readText } from "./files";
import { splitFrontMatter, type SplitFile } from "./front-matter";
import { isWithin } from "./paths";

const MOST_BYTES = 2_000_000;

/** Keeps an index equal to a workspace's files, reading only those that changed. */
export class EnvelopeReader {
  readonly envelopes = new Envelopes();
  /** Folders that could not be listed, with the cause. */
  readonly unlisted = new Map<string, string>();
  readonly #root: string;
  readonly #stamps = new Map<string, string>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Looks at the given paths, or at everything. Returns each changed envelope as it was and as it is. */
  refresh(folder: string | null, paths?: Iterable<string>): Envelope[] {
    if (!paths) this.unlisted.clear();
    const present = paths ?? (folder ? this.#list(folder, folder) : []);
    const all = paths ? paths : new Set([...present, ...this.#stamps.keys()]);
    return [...all].flatMap((file) => this.#refreshFile(file, folder));
  }

  #list(current: string, folder: string): string[] {
    try {
      return entriesIn(path.join(this.#root, current)).flatMap((entry) => {
        const file = `${current}/${entry.name}`;
        if (!entry.isDirectory()) return [file];
        return entry.name.startsWith(".") || (current === folder && !holdsEnvelopes(entry.name))
          ? []
          : this.#list(file, folder);
      });
    } catch (error) {
      this.unlisted.set(current, messageOf(error));
      return [];
    }
  }

  #refreshFile(file: string, folder: string | null): Envelope[] {
    const name = parseName(path.posix.basename(file));
    if (!name) return [];
    const folders =
      folder && isWithin(folder, file)
        ? file
            .slice(folder.length + 1)
            .split("/")
            .slice(0, -1)
        : null;
    const belongs = folders && holdsEnvelopes(folders[0] ?? "") && !folders.some((part) => part.startsWith("."));
    const stats = belongs ? ifPresent(() => fs.lstatSync(path.join(this.#root, file))) : null;
    const before = [this.envelopes.at(file) ?? []].flat();
    if (!stats || !folders || stats.isDirectory()) {
      this.#stamps.delete(file);
      this.envelopes.remove(file);
      return before;
    }
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (this.#stamps.get(file) === stamp) return [];
    const modifiedAt = stats.mtime.toISOString();
    const envelope = parseEnvelope({
      path: file,
      name,
      place: placeOf(folders),
      modifiedAt,
      ...this.#read(file, stats),
    });
    this.#stamps.set(file, stamp);
    this.envelopes.put(envelope);
    return [...before, envelope];
  }

  #read(file: string, stats: fs.Stats): SplitFile {
    const unread = (fault: string): SplitFile => ({ fields: {}, body: "", fault });
    if (!stats.isFile()) return unread("It is a link or a special file, and only plain files are read");
    if (stats.size > MOST_BYTES) return unread(`The file is larger than ${MOST_BYTES / 1e6} MB`);
    try {
      return splitFrontMatter(readText(path.join(this.#root, file)));
    } catch (error) {
      return unread(messageOf(error));
    }
  }
}
