import { expect, test } from "vitest";
import { handoffId, type Thread } from "./handoff";
import { statusesIn, renderStatusFile } from "./status-file";

function thread(topic: string, status = "LIVE") {
  const name = `2026-08-05-pm-to-dev-${topic}.md`;
  return { id: handoffId(name), name, topic, status, handoffs: [{ from: "PM", to: "DEV" }] } as Thread;
}

const line = (topic: string) => `- \`2026-08-05-pm-to-dev-${topic}.md\` PM → DEV: ${topic}`;

test("lists threads under their status, and writing again changes nothing", () => {
  const threads = [thread("b"), thread("退款", "CLOSED"), thread("a"), thread("odd`name")];
  const text = renderStatusFile("", threads);
  expect(text).toContain(`## LIVE\n\n${line("b")}\n${line("a")}\n`);
  expect(text).toContain(`\n\n## CLOSED\n\n${line("退款")}\n`);
  expect(statusesIn(text)).toEqual(new Map(threads.map(({ id, status }) => [id, status])));
  expect(renderStatusFile(text, threads)).toBe(text);
});

test("a person's notes stay, and those on a thread's line move with it", () => {
  const noted = [`${line("a")} (ask on Monday)`, "  - still waiting"];
  const saved = ["\uFEFFMine", "", "## Live", "Above", ...noted, "", "## closed", "", "## Ideas", "- one", ""];
  const text = renderStatusFile(saved.join("\r\n"), [thread("a", "CLOSED")]);
  const expected = [
    "\uFEFFMine",
    "",
    "## Live",
    "",
    "Above",
    "",
    "## closed",
    "",
    ...noted,
    "",
    "## Ideas",
    "- one",
    "",
  ];
  expect(text).toBe(expected.join("\r\n"));
});

test.each([
  `## LIVE\n## CLOSED\n${line("a")}`,
  `\uFEFF## CLOSED\r\n${line("a")}\r\n## LIVE\r\n${line("a")}\r\n`,
  "### Closed threads\n* [x] 2026-08-05-PM-to-DEV-a.md, done",
  "**CLOSED**\n1. [the cache](./2026-08-05-pm-to-dev-a.md)",
  `## CLOSED\n### August\n${line("a")}`,
])("reads %j as closed", (text) => {
  expect(statusesIn(text).get(thread("a").id)).toBe("CLOSED");
});

test("a file named under a heading of the person's own is only a note", () => {
  expect(statusesIn(`## CLOSED\n## Notes\n${line("a")}`).size).toBe(0);
});
