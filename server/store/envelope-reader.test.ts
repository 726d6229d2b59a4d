import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { findEnvelope } from "@/lib/fcop/find";
import { EnvelopeReader } from "./envelope-reader";

const FIRST = "TASK-20260805-001-PM-to-DEV";
const SECOND = "TASK-20260805-002-PM-to-DEV";
const FILES = {
  [`_lifecycle/active/${FIRST}.md`]: "# First",
  [`_lifecycle/active/${SECOND}.md`]: "---\nthread_key: login\n---\n# Second",
  "_lifecycle/done/task-20260805-0011-PM-to-QA.MD": "# Lower case",
  "_lifecycle/inbox/TASK-by-hand.md": "# No number",
  "reports/REPORT-20260805-001-DEV-to-PM.md": `---\nref_task: fcop/_lifecycle/inbox/${FIRST}.md\n---\n`,
  "reports/REPORT-20260805-002-DEV-to-PM.md": "\uFEFF---\r\nTask_ID: task-20260805-001\r\n---\r\n完成",
  "reports/REPORT-20260805-003-DEV-to-PM.md": '---\ntask_id: "TASK\\x2d20260805-001"\n---\n',
  "reports/REPORT-20260805-004-DEV-to-PM.md": '---\ntask_id: "TASK-2026\\\n  0805-001"\n---\n',
  "reports/deep/REPORT-notes.md": "Finished TASK-20260805-001.",
  "reports/REPORT-20260805-005-DEV-to-PM.md": "---\nthread_key: login\n---\n",
  "reports/REPORT-20260805-006-QA-to-PM.md": "---\ntask_id: TASK-20260805-0011\n---\nUnlike TASK-20260805-001.",
  "reports/REPORT-20260805-007-DEV-to-PM.md": "---\ntask_id: TASK-by-hand\n---\n",
  "reviews/REVIEW-by-hand.md": "---\nsubject_ref: TASK-20260805-001\n---\n",
};

let root = "";
beforeEach(() => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"));
  for (const [file, text] of Object.entries(FILES)) write(file, text);
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(root, "fcop", file)), { recursive: true });
  fs.writeFileSync(path.join(root, "fcop", file), text);
}

function readerOf(isLazy) {
  const reader = new EnvelopeReader(root);
  reader.isLazy = isLazy;
  reader.refresh("fcop");
  return reader;
}

function about(wanted, { envelopes }) {
  const task = findEnvelope(envelopes, "TASK", wanted);
  return { task, reports: envelopes.findReports(task), reviews: envelopes.findReviews(task) };
}

test.each([
  ["1", 5, 1],
  [`${SECOND}.md`, 1, 0],
  ["TASK-20260805-0011", 1, 0],
  ["task-by-hand", 1, 0],
])("a lazy reader finds the same hand-written files for %s", (wanted, reports, reviews) => {
  const lazily = about(wanted, readerOf(true));
  expect(lazily).toEqual(about(wanted, readerOf(false)));
  expect([lazily.reports.length, lazily.reviews.length]).toEqual([reports, reviews]);
});

test("a lazy reader leaves other tasks unopened until all are asked for", () => {
  const read = vi.spyOn(fs, "readFileSync");
  const reader = readerOf(true);
  about(FIRST, reader);
  expect(read.mock.calls.filter(([file]) => String(file).includes(SECOND))).toEqual([]);
  expect(new Set(reader.envelopes.values())).toEqual(new Set(readerOf(false).envelopes.values()));
});

test("a lazy reader sees edits by hand, to files that it had read and files that it had passed over", () => {
  const reader = readerOf(true);
  about(FIRST, reader);
  write("reports/REPORT-20260805-007-DEV-to-PM.md", `---\ntask_id: ${FIRST}\n---\n`);
  write("reports/REPORT-20260805-001-DEV-to-PM.md", `---\ntask_id: ${SECOND}\n---\n`);
  fs.rmSync(path.join(root, "fcop/reviews/REVIEW-by-hand.md"));
  reader.refresh("fcop");
  const lazily = about(FIRST, reader);
  expect(lazily).toEqual(about(FIRST, readerOf(false)));
  expect(lazily.reports.map(({ id }) => id)).toContain("REPORT-20260805-007");
});

test("a lazy reader gives the same answers once it has been asked enough to index the names and mentions", () => {
  const reader = readerOf(true);
  for (let number = 100; number < 300; number++) {
    const absent = { id: `TASK-20260101-${number}`, thread: null };
    expect([reader.envelopes.withId("TASK", absent.id), reader.envelopes.findReports(absent)]).toEqual([[], []]);
  }
  for (const id of ["TASK-20260805-001", "TASK-20260805-0011", "TASK-by-hand"]) {
    const [lazily, wholly] = [reader, readerOf(false)].map(({ envelopes }) =>
      envelopes.withId("TASK", id).map((task) => [task, envelopes.findReports(task)]),
    );
    expect(lazily).toHaveLength(1);
    expect(lazily).toEqual(wholly);
  }
});
