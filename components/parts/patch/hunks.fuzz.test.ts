import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHunks } from "./hunks";

const line = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom("", "same", "-- a/x", "++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", "\\ No newline"),
);
const lines = fc.array(line, { maxLength: 30, size: "max" });
const joinLines = (list) => list.map((text) => `${text}\n`).join("");

test("each line of a diff has its number in the old file and in the new, and no change is missed", () => {
  fc.assert(
    fc.property(lines, lines, (old, next) => {
      const shown = parseHunks(createPatch("x", joinLines(old), joinLines(next))).flatMap((hunk) => hunk.lines);
      for (const { change, text, before, after } of shown) {
        expect(old[before - 1]).toBe(change === "added" ? undefined : text);
        expect(next[after - 1]).toBe(change === "removed" ? undefined : text);
      }
      const unchanged = (list, side) =>
        list.filter((_text, index) => !shown.some((each) => each.change !== "same" && each[side] === index + 1));
      expect(unchanged(old, "before")).toEqual(unchanged(next, "after"));
    }),
    { seed: 1, numRuns: 200 },
  );
});
