import { expect, test } from "vitest";
import { tailOf } from "./live-runs";

test("long output keeps its end, in whole lines where it can", () => {
  expect(tailOf("first\nsecond\nthird\n", 10)).toBe("third\n");
  expect(tailOf("one long line\n", 5)).toBe("line\n");
});
