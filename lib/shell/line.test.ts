import { expect, test } from "vitest";
import { MAX_SHELL_CHARACTERS } from "@/lib/base/limits";
import { chainIn, commandsIn } from "./line";

test("a chain gives each command's words", () => {
  expect(chainIn("cd web && npm test > log")).toEqual([
    ["cd", "web"],
    ["npm", "test"],
  ]);
});

test.each(["a || b", "a; b", "a | b", "a &", "X=1 a", "(a)"])("%s is no chain", (line) =>
  expect(chainIn(line)).toEqual([]),
);

test("a line past the limit is not read", () => {
  const line = `echo ${"a".repeat(MAX_SHELL_CHARACTERS)}`;
  expect([chainIn(line), commandsIn(line)]).toEqual([[], []]);
});
