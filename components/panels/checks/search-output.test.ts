import { expect, test } from "vitest";
import { parseAnsi } from "./ansi";
import { searchOutput } from "./search-output";

const marked = (output: string, query: string) =>
  searchOutput(parseAnsi(output), query)
    .pieces.map(({ text, match }) => (match === undefined ? text : `<${match}:${text}>`))
    .join("");

test.each([
  ["FAIL a, fail b", "fail", "<0:FAIL> a, <1:fail> b"],
  ["\u001b[31mnot\u001b[0m ok 3", "not ok", "<0:not><0: ok> 3"],
  ["sum(1) or sum 1", "sum(1)", "<0:sum(1)> or sum 1"],
  ["aaaa", "aa", "<0:aa><1:aa>"],
  ["运费 失败", "失败", "运费 <0:失败>"],
  ["nothing", "", "nothing"],
])("%j searched for %j", (output, query, expected) => {
  expect(marked(output, query)).toBe(expected);
});
