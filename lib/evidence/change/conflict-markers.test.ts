import { expect, test } from "vitest";
import { leavesConflict } from "./conflict-markers";

const conflict = (ours: string, theirs: string, base = "") =>
  `${"<".repeat(7)} HEAD\n${ours}\n${base && `${"|".repeat(7)} base\n${base}\n`}=======\n${theirs}\n${">".repeat(7)} side\n`;

test.each([
  ["a merge", "notes.txt", conflict("ours", "theirs"), ["ours\n", "theirs\n"]],
  ["one in the diff3 style", "notes.txt", conflict("ours", "theirs", "old"), ["ours\n"]],
  ["one with CRLF", "notes.txt", conflict("ours", "theirs").replaceAll("\n", "\r\n"), ["ours\r\n"]],
  [
    "one in a document's code block",
    "docs/a.md",
    `\`\`\`\n${conflict("ours", "theirs")}\`\`\`\n`,
    ["```\nours\n```\n"],
  ],
  ["one in a test", "test/a.test.js", conflict("ours", "theirs"), ["theirs"]],
  ["one whose sides are lost in a squash", "src/a.js", conflict("ours", "theirs"), ["old\n"]],
])("%s is a conflict", (_name, path, text, earlier) => {
  expect(leavesConflict(path, text, earlier)).toBe(true);
});

test.each([
  ["a new fixture", "test/fixtures/merge.txt", conflict("a", "b"), []],
  ["an example in a document", "README.md", `Intro\n\`\`\`\n${conflict("a", "b")}\`\`\`\n`, ["Intro\n"]],
  ["a string", "src/help.py", `HELP = """\n${conflict("a", "b")}"""\n`, []],
  ["an edited example", "sample.txt", conflict("a", "c"), [conflict("a", "b")]],
  ["a second example", "docs/a.md", conflict("a", "b") + conflict("a", "c"), [conflict("a", "b")]],
  ["an underlined heading", "notes.txt", "Heading\n=======\n", []],
])("%s is none", (_name, path, text, earlier) => {
  expect(leavesConflict(path, text, earlier)).toBe(false);
});
