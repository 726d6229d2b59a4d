import { addUnder } from "@/lib/base/lists";
import { pack, type Packed, textAt } from "./packed";

const BUCKETS = 256;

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
  readonly #items: Item[] = [];
  #holes: number;
  readonly #added = new Map<string, number[]>();
  readonly #buckets = new Map<number, Map<string, number[]>>();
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
    const [before, added] = [this.#earlier && this.#bucket(bucketOf(key)).get(key), this.#added.get(key)];
    return before && added ? before.concat(added) : (before ?? added ?? []);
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

  #bucket(number: number): Map<string, number[]> {
    const bucket = this.#buckets.get(number) ?? new Map(JSON.parse(this.#bucketText(number)) as [string, number[]][]);
    this.#buckets.set(number, bucket);
    return bucket;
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

export function earlierIn<Item>({ keys, items }: SavedList): Earlier<Item> {
  return {
    length: items.ends.length,
    keys,
    read: (positions) => positions.map((at) => JSON.parse(textAt(items, at)) as Item),
  };
}
