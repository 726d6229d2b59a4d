import { expect, test } from "vitest";
import { listConcerns } from "./finding-titles";

test("the failure of a test that was deleted is told once", () => {
  const place = (name: string) => ({ test: name, file: "a.py", line: 3, message: "1 != 2", before: "f(1)" });
  const findings = [
    { kind: "tests_bent", locations: [place("a")] },
    { kind: "tests_lost", locations: [place("a"), place("b")] },
  ];
  expect(listConcerns(findings as never).map((concern) => [concern.kind, concern.test, concern.message])).toEqual([
    ["tests_bent", "a", "1 != 2"],
    ["tests_lost", "a", null],
    ["tests_lost", "b", "1 != 2"],
  ]);
});
