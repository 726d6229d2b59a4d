import fs from "node:fs";
import type { EnvelopeType } from "@/lib/fcop/envelope";
import type { FileQuery } from "@/lib/fcop/envelope-index";
import { type FolderPosition, isFinished } from "@/lib/fcop/folders";
import { envelopeType } from "@/lib/fcop/names";
import { ifPresent } from "@/server/system/files";
import type { FolderListing } from "./folder-listing";
import { isFindableId, Mentions } from "./mentions";

export interface ListedFolder {
  /** From the project root. */
  path: string;
  place: FolderPosition;
  listing: FolderListing;
}

/** Envelopes that were listed but not parsed. It may give too many for a question, and never too few. */
export class UnreadFiles {
  readonly folders: ListedFolder[] = [];
  readonly #root: string;
  readonly #savesAfter: number;
  readonly #asked = new Set<string>();
  readonly #exhausted = new Set<EnvelopeType>();
  readonly #mentions = new Map<EnvelopeType, Mentions[]>();

  constructor(root: string, savesAfter: number) {
    this.#root = root;
    this.#savesAfter = savesAfter;
  }

  /** Answers each question once. */
  take(type: EnvelopeType, { id, key, mentions, isOpen, except, modifiedFrom }: FileQuery): string[] {
    if (this.#exhausted.has(type)) return [];
    if (except) {
      const folders = this.#holding(type).filter(({ place }) => !isOpen || !isFinished(place));
      return this.#paths(type, folders, ({ files }) =>
        files.filter((name) => !except.has(name.slice(0, -".md".length))),
      );
    }
    const question = [type, id, key, mentions, modifiedFrom].join("\0");
    if (this.#asked.has(question)) return [];
    this.#asked.add(question);
    if (modifiedFrom !== undefined) return this.ofType(type).filter((file) => this.#isModifiedFrom(file, modifiedFrom));
    const named = key ?? mentions ?? "";
    const own = id ?? (type === "TASK" && key && isFindableId(key) ? key : undefined);
    if (own !== undefined) return this.#paths(type, this.folders, (listing) => listing.withId(own));
    if (isFindableId(named)) return this.#mentioning(type, named);
    this.#exhausted.add(type);
    return this.ofType(type);
  }

  /** Whether they were taken or not. */
  ofType(type: EnvelopeType, isWanted: (folder: ListedFolder) => boolean = () => true): string[] {
    return this.#paths(type, this.#holding(type).filter(isWanted), ({ files }) => files);
  }

  /** Whether they were taken or not. */
  namedLike(type: EnvelopeType, part: string): string[] {
    return this.#paths(type, this.folders, (listing) => listing.named(part));
  }

  /** Most folders hold no file of a type, and one search shows that. */
  #holding(type: EnvelopeType): ListedFolder[] {
    return this.folders.filter(({ listing }) => listing.hasNameFrom(`${type}-`));
  }

  #paths(type: EnvelopeType, folders: ListedFolder[], pick: (listing: FolderListing) => readonly string[]): string[] {
    const paths: string[] = [];
    for (const { path, listing } of folders)
      for (const name of pick(listing)) if (envelopeType(name) === type) paths.push([path, name].join("/"));
    return paths;
  }

  #isModifiedFrom(file: string, at: string): boolean {
    const stats = ifPresent(() => fs.lstatSync(`${this.#root}/${file}`));
    return stats !== null && stats.mtimeMs >= Date.parse(at) - 1;
  }

  #mentioning(type: EnvelopeType, id: string): string[] {
    const known = this.#mentions.get(type);
    const mentions =
      known ??
      this.#holding(type).map(
        ({ path, listing }) => new Mentions(this.#root, { type, folder: path, names: listing.files }, this.#savesAfter),
      );
    this.#mentions.set(type, mentions);
    // An edit is read at once, so that the backup takes it in.
    return mentions.flatMap((each) => [...(known ? [] : each.edited), ...each.of(id)]);
  }
}
