export type Direction = "next" | "previous" | "up" | "down" | "left" | "right" | "first" | "last";

/**
 * Where a step leads from the item at `path`, or null at an edge. A list is one column.
 * `next` and `previous` run on into the neighbouring column; empty columns are passed over.
 */
export function stepFrom<Item extends { path: string }>(
  columns: readonly (readonly Item[])[],
  path: string | undefined,
  step: Direction,
): Item | null {
  const filled = columns.filter((items) => items.length > 0);
  const at = filled.findIndex((items) => items.some((item) => item.path === path));
  const column = filled[at];
  if (!column) return filled[0]?.[0] ?? null;

  const row = column.findIndex((item) => item.path === path);
  const level = (items: readonly Item[] = []): Item | undefined => items[row] ?? items.at(-1);
  const targets: Record<Direction, Item | undefined> = {
    next: column[row + 1] ?? filled[at + 1]?.[0],
    previous: column[row - 1] ?? filled[at - 1]?.at(-1),
    up: column[row - 1],
    down: column[row + 1],
    left: level(filled[at - 1]),
    right: level(filled[at + 1]),
    first: column[0],
    last: column.at(-1),
  };
  return targets[step] ?? null;
}
