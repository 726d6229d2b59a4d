import { expect, test } from "vitest";
import { tidyResults } from "./results";

test("a message loses the indentation that all its lines share", () => {
  const message = "    a_test.go:4: one\n\n    a_test.go:5: two\n        and its detail\n";
  const [tidied] = tidyResults([{ file: null, name: "TestA", line: 1, status: "failed", message }], ".");
  expect(tidied?.message).toBe("a_test.go:4: one\n\na_test.go:5: two\n    and its detail");
});
