/** Adds to the list under a key. Lists cost far less than sets, where most keys hold one or two values. */
export function addUnder<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function removeUnder<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const rest = lists.get(key)?.filter((other) => other !== value) ?? [];
  if (rest.length > 0) lists.set(key, rest);
  else lists.delete(key);
}

/** Node 20 has no `Map.groupBy`. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addUnder(groups, keyOf(item), item);
  return groups;
}

/** Null for no values, which is not the same as zero. */
export function sum(values: readonly number[]): number | null {
  return values.length > 0 ? values.reduce((a, b) => a + b) : null;
}

/** Removes the first so many, and returns them. */
export function take<Item>(items: Set<Item>, most: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) {
    if (taken.length >= most) break;
    items.delete(item);
    taken.push(item);
  }
  return taken;
}
