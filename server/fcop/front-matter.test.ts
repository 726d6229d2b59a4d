import { expect, test } from "vitest";
import { parseName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { envelopeText } from "./edit-front-matter";
import { splitFrontMatter } from "./front-matter";

const TASK = "TASK-20260805-001-PM-to-DEV.md";

function read(path, text) {
  const place = { stage: "inbox", archived: false } as const;
  return parseEnvelope({ path, name: parseName(path), place, modifiedAt: "", ...splitFrontMatter(text) });
}

test.each(["null", "NULL", "~", "007"])("a task titled %s keeps its title", (subject) => {
  expect(read(TASK, envelopeText({ subject }, "# Other words")).title).toBe(subject);
});

test("a newer release's judgment is not taken for a review by hand", () => {
  const text = envelopeText({ decision: "approved", holdpoint: { version: 2 } }, "Fine");
  expect(read("REVIEW-20260805-001-PM-on-task-20260805-001.md", text).fault).toContain("Upgrade");
});

test.each([":\u00a0", "："])("a key that ends in %j is named as the cause, with its line", (colon) => {
  expect(read(TASK, `---\nsender: PM\nsubject${colon}Retry\npriority: P1\n---\n`).fault).toContain(
    "line 3: A key ends in a plain colon",
  );
});
