import { applyPatch, structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cutHunks } from "./cut-hunks";

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}`);

test("a marked line of an unchanged file is shown with what follows it", () => {
  const lines = numbered(40).map((line) => ` ${line}`);
  expect(cutHunks(lines, [20])).toMatch(/^@@ -17,14 \+17,14 @@\n line 17\n[^@]* line 30\n$/);
  expect(cutHunks(lines, [])).toBe("");
});

test("the hunks turn the old file into the new, and hold the marked line", () => {
  const edits = fc.array(fc.tuple(fc.nat(59), fc.constantFrom("", "new\n", "one\ntwo\n")), { minLength: 1 });
  fc.assert(
    fc.property(edits, fc.integer({ min: 1, max: 60 }), fc.boolean(), (changes, mark, endsBare) => {
      const lines = numbered(60).map((line) => `${line}\n`);
      const before = endsBare ? lines.join("").trimEnd() : lines.join("");
      for (const [at, text] of changes) lines[at] = text;
      const after = lines.join("");
      const whole = structuredPatch("a", "a", before, after, "", "", { context: 1000 }).hunks[0].lines;
      const hunks = cutHunks(whole, [-mark]);
      expect(applyPatch(before, hunks)).toBe(after);
      expect(hunks).toContain(`line ${mark}\n`);
    }),
    { seed: 1, numRuns: 200 },
  );
});
