import { lazy } from "@/lib/base/lazy";

/** An index costs as much as this many searches. */
const WORTH_INDEXING = 50;

/** The files of a tree, each with the hash of its content. Most askers want a few of many thousands. */
export class TreeFiles {
  /** As `git ls-tree -r -z` prints it: a mode, a type and a hash, a tab, the path and a NUL. */
  readonly #listing: string;
  readonly #index = lazy(() => new Map(this.entries()));
  #searches = 0;

  constructor(listing: string) {
    this.#listing = listing;
  }

  get(file: string): string | undefined {
    if (++this.#searches > WORTH_INDEXING) return this.#index().get(file);
    const listing = this.#listing;
    const wanted = `\t${file}\0`;
    for (let tab = listing.indexOf(wanted); tab >= 0; tab = listing.indexOf(wanted, tab + 1)) {
      // A path may hold a tab of its own.
      if (listing.indexOf("\t", listing.lastIndexOf("\0", tab)) === tab) return this.#hashBefore(tab);
    }
    return undefined;
  }

  has(file: string): boolean {
    return this.get(file) !== undefined;
  }

  paths(): string[] {
    return this.entries().map(([file]) => file);
  }

  entries(): [file: string, hash: string][] {
    const listing = this.#listing;
    const entries: [string, string][] = [];
    for (let tab = listing.indexOf("\t"), end = 0; tab >= 0; tab = listing.indexOf("\t", end)) {
      end = listing.indexOf("\0", tab);
      entries.push([listing.slice(tab + 1, end), this.#hashBefore(tab)]);
    }
    return entries;
  }

  #hashBefore(tab: number): string {
    return this.#listing.slice(this.#listing.lastIndexOf(" ", tab) + 1, tab);
  }
}
