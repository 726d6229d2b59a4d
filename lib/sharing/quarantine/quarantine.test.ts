import { expect, test } from "vitest";
import { faultOfDestination, tidyPath } from "./destination";
import { parseLabel } from "./draft";

const settings = { protected: ["vault/**", "*.pem"], rules: { source: "docs/RULES.md", mirrors: [".github/bot.md"] } };
const faultOf = (typed) => faultOfDestination(tidyPath(typed), settings);

test.each(["docs/a.md", "./docs//./a.md", "docs\\说明.md", "docs/", ".", "fcop-notes/a..b.md", ".github/notes.md"])(
  "a draft may go to %s",
  (typed) => expect(faultOf(typed)).toBeNull(),
);

test.each([
  [/inside the project/, ["../a.md", "docs/../../a.md", "docs\\..\\a.md", "/tmp/a.md", "~/a.md", "C:\\a.md"]],
  [/own files/, [".git/config", "sub/.GIT/x", ".holdpoint/x", "././FCoP/x.md", "collab/handoffs/x.md"]],
  [/rules/, ["docs/rules.md", ".github/bot.md", "src/AGENTS.md", "CLAUDE.local.md", ".claude/commands/x.md"]],
  [/protected/, ["Vault/a.md", "key.pem", "holdpoint.yaml", ".mcp.json"]],
  [/quarantine/, ["_inbox/b.md"]],
  [/control/, ["a\nb.md", ".g\u200cit/x"]],
  [/ends in a dot/, [".git./config"]],
  [/too long/, ["文".repeat(86)]],
])("a destination is refused as %s", (cause, paths) => {
  for (const typed of paths) expect(faultOf(typed), typed).toMatch(cause);
});

test("a label is read whatever the case of its keys, and says what is odd about it", () => {
  const whole = { Source_Tool: "codex", date: "2026/8/5", topic: "重试", intended_destination: "docs/a.md" };
  expect(parseLabel(whole, null)).toMatchObject({ sourceTool: "codex", topic: "重试", faults: [] });
  expect(parseLabel({}, null).faults).toEqual(["It has no front matter"]);
  expect(parseLabel({}, "Broken YAML").faults).toEqual(["Broken YAML"]);
  expect(parseLabel({ date: "today", topic: {}, intended_destination: ["a", "b"] }, null)).toMatchObject({
    intendedDestination: null,
    faults: [
      "Its front matter gives no `source_tool`, `topic`",
      "Its `intended_destination` is a list, not one value",
      "Its `date` is not written as YYYY-MM-DD",
    ],
  });
});
