import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "./refusal";
import { timeTyped } from "./time";

const RUNS = { seed: 1, numRuns: 1000 };
const NOW = new Date("2026-08-05T13:00:00.000Z");

test("an age is that long ago, however it is spaced", () => {
  const space = fc.constantFrom("", " ", "\t ", "\u3000");
  fc.assert(
    fc.property(fc.nat(9999), fc.nat(9999), space, fc.constantFrom("", " AGO"), (hours, minutes, gap, ago) => {
      const at = timeTyped(`${gap}${hours}${gap}h${gap}${minutes}${gap}Min${ago}`, NOW);
      expect(NOW.getTime() - Date.parse(at)).toBe((hours * 60 + minutes) * 60_000);
    }),
    RUNS,
  );
});

test("anything else is a moment, or is refused as wrong usage", () => {
  const words = "last an ago at pm mon yesterday w d 999999 0 13 : . - 2026 02 30 T Z +08:00 年 ２".split(" ");
  const typed = fc.array(fc.constantFrom(" ", ...words), { maxLength: 8 }).map((parts) => parts.join(""));
  const outcomeOf = (text) => {
    try {
      const at = timeTyped(text, NOW);
      return new Date(at).toISOString() === at ? "moment" : at;
    } catch (error) {
      return error instanceof Refusal ? error.code : error;
    }
  };
  fc.assert(
    fc.property(fc.oneof(typed, fc.string({ unit: "binary" })), (text) => {
      expect(["moment", "usage"]).toContain(outcomeOf(text));
    }),
    RUNS,
  );
});
