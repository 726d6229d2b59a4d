import { expect, test } from "vitest";
import { Axis } from "./axis";

const [first, second, third, weekLater] = [
  "2026-08-05T13:06:00.000Z",
  "2026-08-05T13:06:00.001Z",
  "2026-08-05T13:06:01.001Z",
  "2026-08-12T09:00:00.000Z",
];
const axis = new Axis([first, second, third, weekLater]);

test("a burst is spread out, and an idle week takes two seconds", () => {
  expect(axis.moments.map((at) => axis.offsetAt(at))).toEqual([0, 400, 1400, 3400]);
  expect(axis.lulls).toEqual([{ from: third, to: weekLater }]);
});

test("steps go to the neighbouring moments, also from between two, and stop at the ends", () => {
  const between = "2026-08-07T00:00:00.000Z";
  expect([axis.before(between), axis.after(between)]).toEqual([third, weekLater]);
  expect([axis.before(second), axis.after(second)]).toEqual([first, third]);
  expect([axis.before(first), axis.after(weekLater)]).toEqual([first, weekLater]);
});

test("scrubbing lands on the nearest moment, also past the ends and with a single one", () => {
  expect([-1, 0.1, 0.6, 0.8, 2].map((share) => axis.nearest(share))).toEqual([
    first,
    second,
    third,
    weekLater,
    weekLater,
  ]);
  expect(new Axis([first]).nearest(0.5)).toBe(first);
});
