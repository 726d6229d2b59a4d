import fc from "fast-check";
import picomatch from "picomatch/posix";
import { expect, test } from "vitest";
import { coversFile, leasesOverlap, pathsOverlap } from "./overlap";

test.each([
  ["src/", "src/a.ts", true],
  [".", "docs/a.md", true],
  ["src/", "src2/", false],
  ["src/*.ts", "src/a*", true],
  ["src/*.ts", "src/lib/a.ts", false],
  ["src/**/*.ts", "src/lib/", true],
  ["src/**/*.ts", "src/**/*.css", false],
  ["src/**/*.ts", "src/a.css", false],
  ["src/*.{ts,tsx}", "src/App.tsx", true],
  ["{a,b}/x.ts", "c/", false],
  ["db/00?.sql", "db/0011.sql", false],
  ["app.v2", "app.v2/a.ts", true],
  ["app.v2/", "**/*.ts", true],
  [".github", "**/*.yml", true],
  ["app/[id]/", "app/[id]/page.tsx", true],
  ["app/[id]/", "app/i/page.tsx", false],
  ["README.md", "readme.md", true],
  ["文档/caf\u00e9.md", "文档/cafe\u0301.md", true],
  [`src/${"{a,b}".repeat(60)}.ts`, "src/c.ts", true],
  [`${"*a".repeat(200)}.ts`, `${"a".repeat(400)}.js`, false],
])("case %#: overlap is the same either way round", (a, b, expected) => {
  expect([pathsOverlap(a, b), pathsOverlap(b, a)]).toEqual([expected, expected]);
});

test("a file with no extension is not taken for a folder when it is written", () => {
  expect(coversFile("**/*.ts", "Makefile")).toBe(false);
  expect(coversFile("Makefile", "Makefile")).toBe(true);
});

test("a resource is not the folder of its name, and a bare name is both", () => {
  const resource = { name: "portal", kind: "resource" };
  const folder = { name: "portal/", kind: "path" };
  const bare = { name: "Portal", kind: "name" };
  expect(leasesOverlap(resource, folder)).toBe(false);
  expect([resource, folder].map((other) => leasesOverlap(bare, other))).toEqual([true, true]);
});

test("globs cover the files that picomatch says, and two that share a file overlap", () => {
  const pathOf = (folders, files) =>
    fc
      .tuple(fc.array(fc.constantFrom(...folders), { maxLength: 2 }), fc.constantFrom(...files))
      .map((parts) => parts.flat().join("/"));
  const glob = pathOf(["a", "b", "*", "**", "{a,b}", "?"], ["*.ts", "x.{ts,md}", "?.md", "x*.ts"]);
  fc.assert(
    fc.property(glob, glob, pathOf(["a", "b", "ab"], ["x.ts", "xy.ts", "x.md"]), (a, b, file) => {
      expect(coversFile(a, file)).toBe(picomatch(a)(file));
      expect(pathsOverlap(a, b) || !(coversFile(a, file) && coversFile(b, file))).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
