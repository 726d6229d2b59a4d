import fc from "fast-check";
import { expect, test } from "vitest";
import { changesIn, editsIn } from "./patch";

const line = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom("*** Delete File: decoy", "@@ decoy", "+", "-", "a\u2028*** Delete File: decoy", "a\u2028-b"),
);
const lines = fc.array(line, { minLength: 1 });
const file = fc.record({
  verb: fc.constantFrom("Add", "Update", "Delete"),
  path: fc.constantFrom("a.ts", "src/two words.md", "文档/说明.md"),
  removed: lines,
  added: lines,
});

const marked = (mark, list) => list.map((text) => `${mark}${text}\n`).join("");

function partOf({ verb, path, removed, added }) {
  const body = { Add: marked("+", added), Update: `@@\n${marked("-", removed)}${marked("+", added)}`, Delete: "" };
  return `*** ${verb} File: ${path}\n${body[verb]}`;
}

function changeOf({ verb, path, removed, added }) {
  const [before, after] = [marked("", removed), marked("", added)];
  if (verb === "Delete") return { path, how: "delete" };
  if (verb === "Add") return { path, how: "replace", content: after };
  return { path, how: "edit", swaps: before === after ? [] : [{ before, after }] };
}

test("a patch gives its files and their lines, whatever those lines say", () => {
  fc.assert(
    fc.property(fc.array(file), fc.constantFrom("\n", "\r\n"), (files, lineBreak) => {
      const patch = `*** Begin Patch\n${files.map(partOf).join("")}*** End Patch\n`.replaceAll("\n", lineBreak);
      expect(changesIn(patch)).toEqual(files.map(changeOf));
      expect(editsIn(patch)).toEqual(
        files.map(({ verb, path, removed, added }) => ({
          kind: "edit",
          path,
          added: verb === "Delete" ? 0 : added.length,
          removed: verb === "Update" ? removed.length : 0,
        })),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
