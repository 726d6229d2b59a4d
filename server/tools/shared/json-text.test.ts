import fc from "fast-check";
import { expect, test } from "vitest";
import { valueAt, withoutValue, withValue } from "./json-text";

test("whatever the layout, an addition changes no other value and its removal restores every byte", () => {
  const settings = fc.dictionary(fc.stringMatching(/^[a-g]{1,4}$/), fc.jsonValue({ maxDepth: 2 }));
  const layout = fc.tuple(fc.constantFrom("", "  ", "    ", "\t"), fc.constantFrom("\n", "\r\n"), fc.boolean());
  const property = fc.property(settings, layout, (value, [indent, end, hasComments]) => {
    const text = JSON.stringify(value, null, indent).replaceAll("\n", hasComments ? ` // a, "b" }${end}` : end) + end;
    const added = withValue(text, ["hooks", "Stop", -1], { command: "x" });
    expect(JSON.stringify(valueAt(added, []))).toBe(
      JSON.stringify({ ...(valueAt(text, []) as object), hooks: { Stop: [{ command: "x" }] } }),
    );
    expect(withoutValue(added, ["hooks", "Stop", 0])).toBe(text);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test.each([
  ['{\n  "ours": 1,\n  "b": 2\n}', '{\n  "b": 2\n}'],
  ['{\n  "a": 1, // why\n  "ours": 1, "b": 2\n}', '{\n  "a": 1, // why\n "b": 2\n}'],
  ['{\n  // alone\n  "ours": 1\n}', "{\n  // alone\n}"],
])("a removal keeps the neighbours and comments of %j", (text, rest) => {
  expect(withoutValue(text, ["ours"])).toBe(rest);
});

test("a value of another shape is refused, not replaced", () => {
  expect(() => withValue('{"hooks":{"Stop":"x"}}', ["hooks", "Stop", -1], 1)).toThrow("hooks.Stop is not a list");
  expect(() => withValue("[]", ["hooks", "Stop", -1], 1)).toThrow("it is not an object");
});
