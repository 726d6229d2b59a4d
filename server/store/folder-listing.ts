import fs from "node:fs";
import { lazy } from "@/lib/base/lazy";
import { groupedBy } from "@/lib/base/lists";
import { idFromName } from "@/lib/fcop/names";
import { entriesIn, ifPresent } from "@/server/system/files";

/** A folder's time is too coarse to tell two changes this close together apart. */
const CLOCK_TICK_MS = 20;
/** Some file systems count whole seconds, or pairs of them. */
const COARSE_TICK_MS = 2000;

/** Whether the next change to a file or folder will give it another time than this. */
export function isSettled(changedMs: number): boolean {
  return Date.now() - changedMs > (changedMs % 1000 === 0 ? COARSE_TICK_MS : CLOCK_TICK_MS);
}

/** By full path. One command looks at a large folder several times, for its envelopes and for their backup. */
const listings = new Map<string, FolderListing>();
const MAX_KEPT = 20;
const LARGE = 1000;
/** About as long as a command takes. Some file systems leave a folder's time alone when its names change. */
const TRUSTED_MS = 2000;
/** An index costs as much as this many searches. */
export const WORTH_INDEXING = 100;

export function listFolder(place: string): FolderListing {
  const known = listings.get(place);
  if (known?.isCurrent) return known;
  if (listings.size >= MAX_KEPT) listings.clear();
  const listing = new FolderListing(place);
  if (listing.files.length >= LARGE) listings.set(place, listing);
  return listing;
}

/** What one folder holds, by name. */
export class FolderListing {
  readonly files: string[] = [];
  readonly folders: string[] = [];
  /** Links and special files. */
  readonly others: string[] = [];
  readonly #place: string;
  readonly #madeAt = performance.now();
  readonly #stamp: string | null;
  /** No name holds a slash. One search of all the names is many times faster than one of each. */
  readonly #joined = lazy(() => `/${this.files.join("/")}/`);
  /** Other letters may change their length with their case. */
  readonly #lowered = lazy(() =>
    this.#joined()
      .replace(/[^ -~]/g, "?")
      .toLowerCase(),
  );
  readonly #byId = lazy(() => groupedBy(this.files, (name) => idFromName(name.slice(0, -".md".length))));
  #searches = 0;

  constructor(place: string) {
    this.#place = place;
    this.#stamp = stampOf(place);
    for (const entry of entriesIn(place))
      (entry.isFile() ? this.files : entry.isDirectory() ? this.folders : this.others).push(entry.name);
  }

  get isCurrent(): boolean {
    return (
      performance.now() - this.#madeAt < TRUSTED_MS && this.#stamp !== null && this.#stamp === stampOf(this.#place)
    );
  }

  hasNameFrom(start: string): boolean {
    return this.#lowered().includes(`/${start.toLowerCase()}`);
  }

  /** At least the envelopes that have this id. */
  withId(id: string): string[] {
    if (++this.#searches < WORTH_INDEXING) return this.named(id);
    return this.#byId().get(idFromName(id)) ?? [];
  }

  /** At least the files with `part` in their name, in either case. */
  named(part: string): string[] {
    if (!/^[ -.0-~]+$/.test(part)) return this.files;
    const [names, lowered, wanted] = [this.#joined(), this.#lowered(), part.toLowerCase()];
    const found: string[] = [];
    for (let at = lowered.indexOf(wanted); at >= 0; at = lowered.indexOf(wanted, names.indexOf("/", at)))
      found.push(names.slice(names.lastIndexOf("/", at) + 1, names.indexOf("/", at)));
    return found;
  }
}

function stampOf(place: string): string | null {
  const stats = ifPresent(() => fs.statSync(place));
  return stats && isSettled(stats.ctimeMs) ? `${stats.ino} ${stats.ctimeMs}` : null;
}
