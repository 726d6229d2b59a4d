import fs from "node:fs";
import { lazy } from "@/lib/base/lazy";
import { MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { addUnder } from "@/lib/base/lists";
import type { EnvelopeType } from "@/lib/fcop/envelope";
import { envelopeType } from "@/lib/fcop/names";
import { MENTIONS_CACHE } from "@/server/system/paths";
import { loadOwnCache, saveOwnCache } from "./caches";
import { isSettled } from "./stamps";

const IDS = /(?:TASK|ISSUE)-(?:\d{8}-[A-Z]?\d+|[0-9a-f]{32})/gi;
/** YAML escapes can spell any id. */
const ANY_ID = "*";
/** An index costs as much as this many searches. */
const WORTH_INDEXING = 20;

/** In columns, which load several times faster than an object for each file. */
interface Cache {
  /** Between slashes. */
  names: string;
  /** For each file: its inode, its size and its time of change. */
  stamps: Float64Array;
  /** A line for each file. */
  ids: string;
}

/** The files of one type, among a folder's names. */
interface Searched {
  type: EnvelopeType;
  folder: string;
  names: readonly string[];
}

export function isFindableId(id: string): boolean {
  return id.match(IDS)?.[0] === id && id === id.replace(/^[a-z]+/i, (type) => type.toUpperCase());
}

/** Which of some files name which tasks and issues. Every file is looked at, but only one that changed is read. */
export class Mentions {
  /** The files that were edited since the cache was made. */
  readonly edited: string[] = [];
  readonly #folder: string;
  readonly #names: readonly string[];
  /** For each name, its ids, each with a space after it. */
  readonly #ids: string[];
  readonly #index = lazy(() => {
    const names = new Map<string, string[]>();
    for (const [place, line] of this.#ids.entries())
      for (const word of line.split(" ").slice(0, -1)) addUnder(names, word, this.#names[place] ?? "");
    return names;
  });
  #searches = 0;

  constructor(root: string, { type, folder, names }: Searched, savesAfter: number) {
    const cacheFile = `${MENTIONS_CACHE}/${type}-${encodeURIComponent(folder)}`;
    const cache = loadOwnCache<Cache>(root, cacheFile);
    const [placeOf, knownIds, was] = [finderIn(cache?.names.split("/") ?? []), cache?.ids.split("\n"), cache?.stamps];
    const stamps = new Float64Array(3 * names.length);
    const directory = `${root}/${folder}/`;
    let uncovered = 0;
    this.#folder = folder;
    this.#names = names;
    this.#ids = names.map((name, index) => {
      const { ino = 0, size = 0, ctimeMs = NaN } = statOrNothing(directory + name) ?? {};
      const place = placeOf(name);
      const isSame = was?.[3 * place] === ino && was[3 * place + 1] === size && was[3 * place + 2] === ctimeMs;
      stamps[3 * index] = ino;
      stamps[3 * index + 1] = size;
      stamps[3 * index + 2] = isSame || isSettled(ctimeMs) ? ctimeMs : NaN;
      if (isSame) return knownIds?.[place] ?? "";
      if (envelopeType(name) !== type) return "";
      uncovered++;
      if (place >= 0) this.edited.push(`${folder}/${name}`);
      return size > MAX_ENVELOPE_BYTES ? "" : idsIn(directory + name);
    });
    if (uncovered > savesAfter)
      saveOwnCache(root, cacheFile, { names: names.join("/"), stamps, ids: this.#ids.join("\n") } satisfies Cache);
  }

  /** Whatever key or prose names an id, that id is in the text. */
  of(id: string): string[] {
    const word = id.toUpperCase();
    const wanted = `${word} `;
    const names =
      ++this.#searches < WORTH_INDEXING
        ? this.#names.filter((_, index) => this.#ids[index]?.includes(wanted) || this.#ids[index] === `${ANY_ID} `)
        : [ANY_ID, word].flatMap((each) => this.#index().get(each) ?? []);
    return names.map((name) => [this.#folder, name].join("/"));
  }
}

/** Names come in the order of the last time, with new ones at the end, so few need be searched for. */
function finderIn(known: readonly string[]): (name: string) => number {
  let next = 0;
  const places = lazy(() => new Map(known.map((name, place) => [name, place])));
  return (name) => {
    if (next === known.length) return -1;
    const place = known[next] === name ? next : places().get(name);
    if (place !== undefined) next = place + 1;
    return place ?? -1;
  };
}

function statOrNothing(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch {
    return undefined;
  }
}

/** A file that cannot be read may name anything, once it can. */
function idsIn(file: string): string {
  try {
    const text = fs.readFileSync(file, "utf8");
    const ids = /\\[xuU\r\n]/.test(text) ? [ANY_ID] : (text.match(IDS) ?? []);
    return [...new Set(ids.map((id) => `${id.toUpperCase()} `))].join("");
  } catch {
    return `${ANY_ID} `;
  }
}
