import fs from "node:fs";
import { lazy } from "@/lib/base/lazy";
import { groupedBy } from "@/lib/base/lists";
import { idFromName } from "@/lib/fcop/names";
import { entriesIn, ifPresent } from "@/server/system/files";
import { LISTINGS_CACHE } from "@/server/system/paths";
import { loadOwnCache, saveOwnCache, WORTH_SAVING } from "./caches";
import { settledStamp } from "./stamps";

/** An index costs as much as this many searches. */
const WORTH_INDEXING = 100;
const MAX_KEPT = 20;

interface Names {
  /** The folder's, from before it was listed. */
  stamp: string | null;
  /** Between slashes, which no name holds. One search of them all is many times faster than one of each. */
  files: string;
  folders: string[];
  /** Links and special files. */
  others: string[];
}

/** By full path. One command looks at a large folder several times, for its envelopes and for their backup. */
const listings = new Map<string, Names>();

/** A large folder is listed again only once its time has changed. With more than `savesAfter` files, it leaves a cache. */
export function listFolder(root: string, folder: string, savesAfter = Infinity): FolderListing {
  const place = `${root}/${folder}`;
  const stamp = settledStamp(place);
  const known = listings.get(place);
  if (stamp && known?.stamp === stamp) return new FolderListing(known);

  const cacheFile = `${LISTINGS_CACHE}/${encodeURIComponent(folder)}`;
  const cached = stamp ? loadOwnCache<Names>(root, cacheFile) : undefined;
  if (cached?.stamp === stamp) return kept(place, cached);

  const entries = entriesIn(place);
  const namesOf = (isWanted: (entry: fs.Dirent) => boolean): string[] =>
    entries.filter(isWanted).map(({ name }) => name);
  const files = namesOf((entry) => entry.isFile());
  const names: Names = {
    stamp,
    files: ["", ...files, ""].join("/"),
    folders: namesOf((entry) => entry.isDirectory()),
    others: namesOf((entry) => !entry.isFile() && !entry.isDirectory()),
  };
  if (!stamp || files.length <= Math.min(savesAfter, WORTH_SAVING) || !keepsTime(place, files))
    return new FolderListing(names);
  if (files.length > savesAfter) saveOwnCache(root, cacheFile, names);
  return kept(place, names);
}

function kept(place: string, names: Names): FolderListing {
  if (listings.size >= MAX_KEPT) listings.clear();
  listings.set(place, names);
  return new FolderListing(names);
}

/** FAT and its like leave a folder's time alone when its names change, so there it is older than its files. */
function keepsTime(place: string, files: readonly string[]): boolean {
  const [folder, last] = [place, `${place}/${files.at(-1)}`].map((each) => ifPresent(() => fs.lstatSync(each)));
  return Boolean(folder && last && folder.ctimeMs >= last.birthtimeMs);
}

/** What one folder holds, by name. */
export class FolderListing {
  readonly folders: readonly string[];
  readonly others: readonly string[];
  readonly #joined: string;
  readonly #files = lazy(() => this.#joined.split("/").slice(1, -1));
  /** Other letters may change their length with their case. */
  readonly #lowered = lazy(() => this.#joined.replace(/[^ -~]/g, "?").toLowerCase());
  readonly #byId = lazy(() => groupedBy(this.files, (name) => idFromName(name.slice(0, -".md".length))));
  #searches = 0;

  constructor({ files, folders, others }: Names) {
    this.#joined = files;
    this.folders = folders;
    this.others = others;
  }

  get files(): readonly string[] {
    return this.#files();
  }

  hasNameFrom(start: string): boolean {
    return this.#lowered().includes(`/${start.toLowerCase()}`);
  }

  /** At least the envelopes that have this id. */
  withId(id: string): readonly string[] {
    if (++this.#searches < WORTH_INDEXING) return this.named(id);
    return this.#byId().get(idFromName(id)) ?? [];
  }

  /** At least the files with `part` in their name, in either case. */
  named(part: string): readonly string[] {
    if (!/^[ -.0-~]+$/.test(part)) return this.files;
    const [names, lowered, wanted] = [this.#joined, this.#lowered(), part.toLowerCase()];
    const found: string[] = [];
    for (let at = lowered.indexOf(wanted); at >= 0; at = lowered.indexOf(wanted, names.indexOf("/", at)))
      found.push(names.slice(names.lastIndexOf("/", at) + 1, names.indexOf("/", at)));
    return found;
  }
}
