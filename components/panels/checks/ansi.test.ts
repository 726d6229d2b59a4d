import { expect, test } from "vitest";
import { parseAnsi } from "./ansi";

test("colours become classes, and markup stays text", () => {
  expect(parseAnsi("\u001b[1;31mFAIL\u001b[0m <b>")).toEqual([
    { text: "FAIL", className: "text-code-red font-bold" },
    { text: " <b>", className: "" },
  ]);
});

test("black on green reads in both themes", () => {
  expect(parseAnsi("\u001b[30;42m PASS ")).toEqual([{ text: " PASS ", className: "text-code-green" }]);
});

test("a redrawn line shows once", () => {
  expect(parseAnsi("10%\r60%\r100%\r\ndone")).toEqual([{ text: "100%\ndone", className: "" }]);
});
