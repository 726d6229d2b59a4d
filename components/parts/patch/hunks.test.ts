import { expect, test } from "vitest";
import { splitPatch, parseHunks } from "./hunks";

const HEAD = "diff --git a/q.sql b/q.sql\n--- a/q.sql\n+++ b/q.sql\n";

test("lines are numbered on both sides, even those that look like a file's header", () => {
  const [hunk] = parseHunks(`${HEAD}@@ -7,2 +9,2 @@\n--- old\n+++ new\n end\n\\ No newline at end of file\n`);
  expect(hunk?.lines).toEqual([
    { change: "removed", text: "-- old", before: 7, after: null },
    { change: "added", text: "++ new", before: null, after: 9 },
    { change: "same", text: "end", before: 8, after: 10 },
  ]);
});

test("the next file's header ends a hunk, and a patch may be cut short", () => {
  const hunks = parseHunks(`${HEAD}@@ -1 +0,0 @@\n-gone\n${HEAD}@@ -0,0 +1,90 @@\n+fir`);
  expect(hunks.map(({ lines }) => lines.map(({ text }) => text))).toEqual([["gone"], ["fir"]]);
});

test("a diff is split by file, and bare hunks have no name", () => {
  const hunk = "@@ -1 +1 @@\n+diff --git a/no b/no\n";
  const paths = (patch: string) => splitPatch(patch).map(({ path }) => path);
  expect(paths(`diff --git a/a b/c.ts b/a b/c.ts\n${hunk}diff --git a/订单 b/订单\n${hunk}`)).toEqual([
    "a b/c.ts",
    "订单",
  ]);
  expect(paths(`--- a\n+++ a\n${hunk}--- b\n+++ b\n${hunk}`)).toEqual(["a", "b"]);
  expect(paths(hunk)).toEqual([null]);
});
