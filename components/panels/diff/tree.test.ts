import { expect, test } from "vitest";
import { treeRows } from "./tree";

test("folders come first, and a chain of lone folders is one row", () => {
  const files = ["README.md", "src/a/b/f10.ts", "src/a/b/f2.ts", "test/x.ts", "test/unit/y.ts"].map((path) => ({
    path,
  }));
  expect(treeRows(files).map(({ name, depth }) => " ".repeat(depth) + name)).toEqual([
    "src/a/b/",
    " f2.ts",
    " f10.ts",
    "test/",
    " unit/",
    "  y.ts",
    " x.ts",
    "README.md",
  ]);
});
