import fc from "fast-check";
import { expect, test } from "vitest";
import { TreeFiles } from "./tree-files";

test("a tree gives each path's own hash, searched or indexed, whatever the names hold", () => {
  const name = fc.string({ unit: fc.constantFrom("a", "b", "\t", " ", "/", "完"), minLength: 1, maxLength: 4 });
  const property = fc.property(
    fc.uniqueArray(name),
    fc.array(name, { minLength: 60, maxLength: 60 }),
    (names, asked) => {
      const hashes = new Map(names.map((file, index) => [file, `hash${index}`]));
      const files = new TreeFiles([...hashes].map(([file, hash]) => `100644 blob ${hash}\t${file}\0`).join(""));
      for (const file of [...names, ...asked, ...names]) expect(files.get(file)).toBe(hashes.get(file));
      expect(files.entries()).toEqual([...hashes]);
    },
  );
  fc.assert(property, { seed: 21, numRuns: 60 });
});
