import { expect, test } from "vitest";
import { clipped } from "./words";

test("a cut never leaves half a character, which UTF-8 cannot store", () => {
  expect([4, 5, 6, 8].map((length) => clipped("支持𠮷𠮷的字", length))).toEqual([
    "支持…",
    "支持𠮷…",
    "支持𠮷…",
    "支持𠮷𠮷的字",
  ]);
});
