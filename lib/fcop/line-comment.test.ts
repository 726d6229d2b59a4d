import { expect, test } from "vitest";
import { parseLineComment, reasonWithComments, typeLineComment } from "./line-comment";

test.each([
  ["src/a.ts:12 Put this back", { file: "src/a.ts", line: 12, text: "Put this back" }],
  [" ./src/a.ts:12:5: see b.ts:3 too ", { file: "src/a.ts", line: 12, text: "see b.ts:3 too" }],
  ["my notes/价格.md：3 这里不对\r\n再看看", { file: "my notes/价格.md", line: 3, text: "这里不对\r\n再看看" }],
  ["a.ts:-4 Why did it go?", { file: "a.ts", line: -4, text: "Why did it go?" }],
])("%j is read", (typed, comment) => {
  expect(parseLineComment(typed)).toEqual(comment);
  expect(parseLineComment(typeLineComment(comment))).toEqual(comment);
});

test.each(["a.ts no line", "a.ts:12", "a.ts:0 text", ":3 text", "a.ts:3-5 a range"])("%j is refused", (typed) => {
  expect(() => parseLineComment(typed)).toThrow("FILE:LINE TEXT");
});

test("the agent reads each comment under the reason", () => {
  const comments = [parseLineComment("a.ts:1 One\nTwo"), parseLineComment("b.ts:-2 Gone")];
  expect(reasonWithComments({ reason: "Not yet", comments })).toBe(
    "Not yet\n- `a.ts:1`: One\n  Two\n- `b.ts:2` (a removed line): Gone",
  );
});
