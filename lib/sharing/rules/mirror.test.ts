import { expect, test } from "vitest";
import { rulesBlock, withRules } from "./mirror";

const first = rulesBlock("RULES.md", "# Rules\n\nBe brief.\n");
const second = rulesBlock("RULES.md", "# 规则\n\nCosts $& and $1.\n");
const connected = "<!-- holdpoint:claude -->\n\nUse it.\n\n<!-- /holdpoint:claude -->";
const crlf = (text) => text.replaceAll("\n", "\r\n");

test.each(["", "\uFEFF", "Mine", "Mine\n\n\n", "\uFEFFMine\r\n", `${connected}\n`, "Say `<!-- holdpoint:rules -->`\n"])(
  "adding to %j keeps its bytes, and a second time changes nothing",
  (saved) => {
    const synced = withRules(saved, first);
    expect(synced.startsWith(saved)).toBe(true);
    expect(synced).toContain("Be brief.");
    expect(withRules(synced, first)).toBe(synced);
    expect(withRules(withRules(synced, second), first)).toBe(synced);
  },
);

test("only the block is replaced, in the file's own line ends", () => {
  const around = (block) => crlf(`\uFEFF${block}\nMine  \n\n${connected}`);
  expect(withRules(around(first), second)).toBe(around(second));
});

test("line ends and a BOM are not drift", () => {
  expect(rulesBlock("RULES.md", "\uFEFF\r\n# Rules\r\n\r\nBe brief.")).toBe(first);
  expect(withRules(`Mine\r\n${first}\n`, first)).toBe(`Mine\r\n${first}\n`);
});

test("a source that is one tool's entry file keeps that tool's block to itself", () => {
  expect(rulesBlock("RULES.md", `# Rules\n\n${connected}\n\nBe brief.\n`)).toBe(first);
});

test.each([
  ["Mine\n<!-- holdpoint:rules -->\nOld\n", /line 2 is not closed/],
  ["<!-- /holdpoint:rules -->\n<!-- holdpoint:rules -->\n", /line 1 has no/],
  [`<!-- holdpoint:rules -->\nMine\n${first}`, /line 1 is not closed/],
  [`${first}\n${first}`, /another marker at line 10/],
])("broken markers are named by line: %#", (saved, cause) => {
  expect(() => withRules(saved, first)).toThrow(cause);
});

test("an empty source, or one that is itself a mirror, is refused", () => {
  expect(() => rulesBlock("RULES.md", " \n")).toThrow("no rules");
  expect(() => rulesBlock("RULES.md", first)).toThrow("Line 1");
});
