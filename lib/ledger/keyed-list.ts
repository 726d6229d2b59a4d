import { addUnder } from "@/lib/base/lists";
import { pack, type Packed, textAt } from "./packed";

const BUCKETS = 256;
const WORTH_PARSING = 16;

/** A list's keys with their items' positions, as JSON in many small parts, so that a look-up parses only one. */
export type SavedKeys = Packed;

/** The first items of a list, which stay where they are stored until they are asked for. */
export interface Earlier<Item> {
  length: number;
  keys: SavedKeys;
  read(positions: readonly number[]): Item[];
}

/** A list that only grows, and finds its items by key. An item's keys never change. */
export class KeyedList<Item> {
  readonly #keysOf: (item: Item) => string[];
  readonly #earlier: Earlier<Item> | undefined;
  /** With a hole for each earlier item that was not read. */
  #items: Item[] = [];
  #holes: number;
  readonly #added = new Map<string, number[]>();
  readonly #buckets = new Map<number, Map<string, number[]>>();
  #searches: number[] = [];
  readonly #lists = new Map<string, Item[]>();

  constructor(keysOf: (item: Item) => string[], earlier?: Earlier<Item>) {
    this.#keysOf = keysOf;
    this.#earlier = earlier;
    this.#holes = this.#items.length = earlier?.length ?? 0;
  }

  get length(): number {
    return this.#items.length;
  }

  /** Returns its position. */
  push(item: Item): number {
    const position = this.#items.push(item) - 1;
    for (const key of this.#keysOf(item)) {
      addUnder(this.#added, key, position);
      this.#lists.get(key)?.push(item);
    }
    return position;
  }

  /** Reads every earlier item. */
  all(): Item[] {
    if (this.#holes > 0) this.at([...this.#items.keys()]);
    return this.#items;
  }

  at(positions: readonly number[]): Item[] {
    const unread = this.#holes > 0 ? positions.filter((position) => !this.isRead(position)) : [];
    if (unread.length > 0) {
      for (const [index, item] of this.#earlier?.read(unread).entries() ?? []) this.#items[unread[index] ?? 0] = item;
      this.#holes -= unread.length;
    }
    return positions.map((position) => this.#items[position] as Item);
  }

  /** Lets go of the earlier items that were read, and are as they are stored. */
  forget(isStored: (item: Item, position: number) => boolean = () => true): void {
    const { length = 0 } = this.#earlier ?? {};
    // A new array, since whoever asked for all of them may still be using the old one.
    const items = this.#items.slice();
    items.forEach((item, position) => {
      if (position >= length || item === undefined || !isStored(item, position)) return;
      items[position] = undefined as Item;
      this.#holes++;
    });
    this.#items = items;
    this.#lists.clear();
    this.#buckets.clear();
    this.#searches = [];
  }

  isRead(position: number): boolean {
    return this.#items[position] !== undefined;
  }

  under(key: string): readonly Item[] {
    const list = this.#lists.get(key) ?? this.at(this.positions(key));
    if (list.length > 0) this.#lists.set(key, list);
    return list;
  }

  /** Reads only as far back as it must. */
  findLast(key: string, isWanted: (item: Item) => boolean = () => true): Item | undefined {
    const position = this.positions(key).findLast((each) => this.at([each]).every(isWanted));
    return position === undefined ? undefined : this.#items[position];
  }

  positions(key: string): readonly number[] {
    const [before, added] = [this.#earlier && this.#earlierPositions(key), this.#added.get(key)];
    return before && added ? before.concat(added) : (before ?? added ?? []);
  }

  /** Those that begin so, in the order of their first items. */
  keysFrom(start: string): string[] {
    const isWanted = ([key]: [string, number[]]): boolean => key.startsWith(start);
    const saved = Array.from({ length: BUCKETS }, (_, number) => this.#parseBucket(number).filter(isWanted));
    const lists = [...saved.flat(), ...[...this.#added].filter(isWanted)];
    return [...new Set(lists.sort(([, [a = 0]], [, [b = 0]]) => a - b).map(([key]) => key))];
  }

  saveKeys(): SavedKeys {
    const changed = new Map<number, Map<string, readonly number[]>>();
    for (const key of this.#added.keys()) {
      const number = bucketOf(key);
      changed.set(number, (changed.get(number) ?? new Map(this.#bucket(number))).set(key, this.positions(key)));
    }
    const texts = Array.from({ length: BUCKETS }, (_, number) => {
      const bucket = changed.get(number);
      return bucket ? JSON.stringify([...bucket]) : this.#bucketText(number);
    });
    return pack(texts);
  }

  /** Finding one key in its part's text costs a fraction of parsing that. */
  #earlierPositions(key: string): number[] | undefined {
    const number = bucketOf(key);
    const searches = (this.#searches[number] = (this.#searches[number] ?? 0) + 1);
    if (searches > WORTH_PARSING) return this.#bucket(number).get(key);
    const [text, head] = [this.#bucketText(number), `[${JSON.stringify(key)},`];
    const start = text.indexOf(`${head}[`) + head.length;
    return start < head.length ? undefined : (JSON.parse(text.slice(start, text.indexOf("]", start) + 1)) as number[]);
  }

  #bucket(number: number): Map<string, number[]> {
    const bucket = this.#buckets.get(number) ?? new Map(this.#parseBucket(number));
    this.#buckets.set(number, bucket);
    return bucket;
  }

  #parseBucket(number: number): [string, number[]][] {
    return JSON.parse(this.#bucketText(number)) as [string, number[]][];
  }

  #bucketText(number: number): string {
    return this.#earlier ? textAt(this.#earlier.keys, number) : "[]";
  }
}

function bucketOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (hash * 31 + key.charCodeAt(index)) % 65_521;
  return hash % BUCKETS;
}

/** A list whose items are stored nowhere else, each as JSON. */
export interface SavedList {
  keys: SavedKeys;
  items: Packed;
}

export function saveList<Item>(list: KeyedList<Item>, before?: SavedList): SavedList {
  const items = Array.from({ length: list.length }, (_, position) =>
    before && !list.isRead(position) ? textAt(before.items, position) : JSON.stringify(list.at([position])[0]),
  );
  return { keys: list.saveKeys(), items: pack(items) };
}

/** Of a list whose items may have changed since it was saved. */
export function forgetUnchanged<Item>(
  list: KeyedList<Item>,
  saved: SavedList,
  isInUse: (position: number) => boolean,
): void {
  list.forget((item, position) => !isInUse(position) && JSON.stringify(item) === textAt(saved.items, position));
}

export function earlierIn<Item>({ keys, items }: SavedList): Earlier<Item> {
  return {
    length: items.ends.length,
    keys,
    read: (positions) => positions.map((at) => JSON.parse(textAt(items, at)) as Item),
  };
}
