import type { EnvelopeType } from "@/lib/fcop/envelope";
import type { FileQuery } from "@/lib/fcop/envelopes";
import { type FolderPosition, isFinished } from "@/lib/fcop/folders";
import { envelopeType } from "@/lib/fcop/names";
import { MENTIONS_CACHE } from "@/server/system/paths";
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
  readonly #mentions = new Map<EnvelopeType, Mentions>();

  constructor(root: string, savesAfter: number) {
    this.#root = root;
    this.#savesAfter = savesAfter;
  }

  /** Answers each question once. */
  take(type: EnvelopeType, { nameHas, id, key, mentions, isOpen, except }: FileQuery): string[] {
    if (except)
      return this.ofType(type).filter((file) => !except.has(file.slice(file.lastIndexOf("/") + 1, -".md".length)));
    const question = [type, nameHas, id, key, mentions, isOpen].join("\0");
    if (this.#exhausted.has(type) || this.#asked.has(question)) return [];
    this.#asked.add(question);
    if (isOpen) return this.ofType(type, ({ place }) => !isFinished(place));
    if (nameHas !== undefined) return this.#paths(type, this.folders, (listing) => listing.named(nameHas));
    const named = key ?? mentions ?? "";
    const own = id ?? (type === "TASK" && key && isFindableId(key) ? key : undefined);
    if (own !== undefined) return this.#paths(type, this.folders, (listing) => listing.withId(own));
    if (isFindableId(named)) return this.#mentioning(type, named);
    this.#exhausted.add(type);
    return this.ofType(type);
  }

  /** Whether they were taken or not. */
  ofType(type: EnvelopeType, isWanted: (folder: ListedFolder) => boolean = () => true): string[] {
    // Most folders hold no file of the type, and one search shows that.
    const folders = this.folders.filter((folder) => isWanted(folder) && folder.listing.hasNameFrom(`${type}-`));
    return this.#paths(type, folders, ({ files }) => files);
  }

  #paths(type: EnvelopeType, folders: ListedFolder[], pick: (listing: FolderListing) => string[]): string[] {
    const paths: string[] = [];
    for (const { path, listing } of folders)
      for (const name of pick(listing)) if (envelopeType(name) === type) paths.push([path, name].join("/"));
    return paths;
  }

  #mentioning(type: EnvelopeType, id: string): string[] {
    const known = this.#mentions.get(type);
    if (known) return known.of(id);
    const mentions = new Mentions(this.#root, this.ofType(type), `${MENTIONS_CACHE}-${type}`, this.#savesAfter);
    this.#mentions.set(type, mentions);
    // An edit is read at once, so that the backup takes it in.
    return [...mentions.edited, ...mentions.of(id)];
  }
}
