import { expect, test } from "vitest";
import { outputTail } from "./live-runs";

test("long output keeps its end, in whole lines where it can", () => {
  expect(outputTail("first\nsecond\nthird\n", 10)).toBe("third\n");
  expect(outputTail("one long line\n", 5)).toBe("line\n");
});
