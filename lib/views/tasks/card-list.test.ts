import fc from "fast-check";
import { expect, test } from "vitest";
import { toCardList, withCards } from "./card-list";

const card = (path, day, more = {}) => ({ path, name: path.at(-1), changedAt: `2026-01-0${day}`, ...more });

test("any changes leave the order that sorting would give", () => {
  const change = fc.tuple(fc.constantFrom("a/1", "a/2", "a/3", "b/1", "b/4"), fc.integer({ min: 0, max: 3 }));
  const property = fc.property(fc.array(fc.array(change)), (batches) => {
    const latest = new Map();
    let list = toCardList([]);
    for (const batch of batches) {
      const changed = new Map(batch.map(([path, day]) => [path, day ? card(path, day) : null]));
      for (const [path, next] of changed) latest.set(path, next);
      list = withCards(list, changed);
    }
    expect(list.tasks).toEqual(toCardList([...latest.values()].filter(Boolean)).tasks);
  });
  fc.assert(property, { seed: 1 });
});

test("a report or a removal is a step, and a new title is not", () => {
  const after = (next) => withCards(toCardList([card("a/1", 1)]), new Map([["a/1", next]])).revisions;
  expect(after(card("a/1", 2, { title: "New" }))).toEqual({ cards: 1, steps: 0 });
  expect(after(card("a/1", 2, { reports: ["r"] }))).toEqual({ cards: 1, steps: 1 });
  expect(after(null)).toEqual({ cards: 1, steps: 1 });
});
