import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import stringWidth from "fast-string-width";
import { expect, test } from "vitest";
import { table } from "./layout";
import { cut } from "./width";

test("cut text never passes its width, and keeps the end of its colour", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "图", "👩‍💻", "é"), maxLength: 30 });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 20 }), (plain, width) => {
      const shown = cut(`\u001b[31m${plain}\u001b[39m`, width);
      expect(stringWidth(shown)).toBeLessThanOrEqual(width);
      expect(shown.endsWith("\u001b[39m")).toBe(true);
    }),
    { seed: 1 },
  );
});

test("a last column wraps within itself, or goes under a row that leaves it no room", () => {
  const lines = (width) =>
    stripVTControlCharacters(
      table([["缓存图", "not in the delivered commit"]], ["FACT", "FOUND"], { overflow: "wrap", width }),
    ).split("\n");
  expect(lines(28)).toEqual(["FACT    FOUND", "缓存图  not in the delivered", "        commit"]);
  expect(lines(22)).toEqual(["FACT    FOUND", "缓存图", "  not in the delivered", "  commit"]);
});
