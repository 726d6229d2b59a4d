import fs from "node:fs";
import { lazy } from "@/lib/base/lazy";
import { MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { addUnder } from "@/lib/base/lists";
import { loadCache, saveCache } from "./cache-file";
import { isSettled, WORTH_INDEXING } from "./folder-listing";

const IDS = /(?:TASK|ISSUE)-(?:\d{8}-[A-Z]?\d+|[0-9a-f]{32})/gi;
/** YAML escapes can spell any id. */
const ANY_ID = "*";
/** Past this many files that the cache did not cover, a new cache costs less than the next few commands would. */
export const WORTH_SAVING = 50;

/** In columns, which load several times faster than an object for each file. */
interface Cache {
  /** Joined by a character that no path holds. */
  files: string;
  /** For each file: its inode, its size and its time of change. */
  stamps: Float64Array;
  /** A line for each file. */
  ids: string;
}

export function isFindableId(id: string): boolean {
  return id.match(IDS)?.[0] === id && id === id.replace(/^[a-z]+/i, (type) => type.toUpperCase());
}

/** Which of some files name which tasks and issues. Every file is looked at, but only one that changed is read. */
export class Mentions {
  /** The files that were edited since the cache was made. */
  readonly edited: string[] = [];
  readonly #files: readonly string[];
  readonly #ids: string;
  readonly #lineStarts: number[] = [];
  readonly #index = lazy(() => {
    const files = new Map<string, string[]>();
    for (const [place, line] of this.#ids.split("\n").entries())
      for (const word of line.split(" ").slice(0, -1)) addUnder(files, word, this.#files[place] ?? "");
    return files;
  });
  #searches = 0;

  constructor(root: string, files: readonly string[], cacheFile: string, savesAfter: number) {
    const cache = loadCache<Cache>(root, cacheFile);
    const [knownFiles, knownIds] = [cache?.files.split("\0") ?? [], cache?.ids.split("\n") ?? []];
    const stamps = new Float64Array(3 * files.length);
    const placeOf = finderIn(knownFiles);
    let [uncovered, length] = [0, 0];
    const ids = files.map((file, index) => {
      const { ino = 0, size = 0, ctimeMs = NaN } = statOrNothing(`${root}/${file}`) ?? {};
      const place = placeOf(file);
      const was = (column: number): number | undefined => cache?.stamps[3 * place + column];
      let line = was(0) === ino && was(1) === size && was(2) === ctimeMs ? knownIds[place] : undefined;
      stamps[3 * index] = ino;
      stamps[3 * index + 1] = size;
      stamps[3 * index + 2] = line !== undefined || isSettled(ctimeMs) ? ctimeMs : NaN;
      if (line === undefined) {
        line = size > MAX_ENVELOPE_BYTES ? "" : idsIn(`${root}/${file}`);
        uncovered++;
        if (place >= 0) this.edited.push(file);
      }
      this.#lineStarts.push(length);
      length += line.length + 1;
      return line;
    });
    this.#files = files;
    this.#ids = ids.join("\n");
    if (uncovered > savesAfter)
      saveCache(root, cacheFile, { files: files.join("\0"), stamps, ids: this.#ids } satisfies Cache);
  }

  /** Whatever key or prose names an id, that id is in the text. */
  of(id: string): string[] {
    const words = [ANY_ID, id.toUpperCase()];
    if (++this.#searches < WORTH_INDEXING) return words.flatMap((word) => this.#search(word));
    return words.flatMap((word) => this.#index().get(word) ?? []);
  }

  #search(word: string): string[] {
    const files: string[] = [];
    for (let at = this.#ids.indexOf(`${word} `); at >= 0; at = this.#ids.indexOf(`${word} `, at + 1))
      files.push(this.#files[this.#lineAt(at)] ?? "");
    return files;
  }

  #lineAt(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }
}

/** Files come in the order of the last time, with new ones at the end, so few need be searched for. */
function finderIn(known: readonly string[]): (file: string) => number {
  let next = 0;
  let places: Map<string, number> | undefined;
  return (file) => {
    if (next === known.length) return -1;
    const place = known[next] === file ? next : (places ??= new Map(known.map((each, at) => [each, at]))).get(file);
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
