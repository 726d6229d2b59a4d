import fc from "fast-check";
import { expect, test } from "vitest";
import { handoffId } from "./handoff";
import { statusesIn, renderStatusFile } from "./status-file";

const TOPICS = ["a", "b", "退款"];
const NOTES = ["A note", "- a point", "# Ideas", "### Later", "  - indented"];
const nameOf = (topic) => `2026-08-05-pm-to-dev-${topic}.md`;

const threads = fc.tuple(...TOPICS.map(() => fc.constantFrom("LIVE", "CLOSED"))).map((statuses) =>
  TOPICS.map((topic, index) => ({
    id: handoffId(nameOf(topic)),
    name: nameOf(topic),
    topic,
    status: statuses[index],
    handoffs: [{ from: "PM", to: "DEV" }],
  })),
);
const items = TOPICS.flatMap((topic) => [`- \`${nameOf(topic)}\``, `1. ${nameOf(topic)} (mine)`]);
const lines = fc.array(fc.constantFrom("", "## LIVE", "## closed", "**Live**", "Closed:", ...NOTES, ...items), {
  size: "medium",
  maxLength: 15,
});

test("however the file was edited, it reads back the statuses written, and keeps every note", () => {
  fc.assert(
    fc.property(lines, fc.constantFrom("\n", "\r\n"), threads, (saved, lineBreak, given) => {
      const text = renderStatusFile(saved.join(lineBreak), given);
      expect(statusesIn(text)).toEqual(new Map(given.map(({ id, status }) => [id, status])));
      for (const note of saved.filter((line) => NOTES.includes(line))) expect(text).toContain(note.trim());
    }),
    { seed: 1, numRuns: 500 },
  );
});
