import fc from "fast-check";
import { expect, test } from "vitest";
import { rulesBlock, withRules } from "./mirror";

const line = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom("", "$& $1", "```", "See <!-- holdpoint:rules --> here", "<!-- holdpoint:claude -->"),
);
const text = (lineBreak) => fc.array(line).map((lines) => lines.join(lineBreak));
const block = text("\n").map((rules) => rulesBlock("AGENTS.md", `Be brief.\n${rules}`));
const entryFile = fc
  .tuple(fc.constantFrom("", "\uFEFF"), fc.oneof(text("\n"), text("\r\n")))
  .map((parts) => parts.join(""));

test("a block is added after the file's own bytes, once, and a new one leaves no trace of the old", () => {
  fc.assert(
    fc.property(entryFile, block, block, (saved, old, next) => {
      const synced = withRules(saved, old);
      expect(synced.slice(0, saved.length)).toBe(saved);
      expect(withRules(synced, old)).toBe(synced);
      expect(withRules(synced, next)).toBe(withRules(saved, next));
    }),
    { seed: 1, numRuns: 300 },
  );
});
