import { expect, test } from "vitest";
import { entryParser, isFromNewerRelease, ledgerEntrySchema } from "./entry";

const stamp = { v: 1, id: "a", at: "2026-08-05T10:00:00.000Z", by: { agent: "ADMIN", seat: "ADMIN", channel: "cli" } };
const created = { ...stamp, type: "task_created", task: "TASK-1", contract: { commit: "true" }, tips: [], extra: 1 };
const LINES = [created, { ...created, v: 2 }, { ...created, tips: 3 }, { ...stamp, type: "new" }, null, undefined];

test.each([1, 1_000_000])("a ledger of %i lines is read as the schema says", (count) => {
  const entries = LINES.map(entryParser(count));
  expect(entries).toEqual(LINES.map((line) => ledgerEntrySchema.safeParse(line).data ?? null));
  expect(entries.filter(Boolean)).toMatchObject([{ after: [], contract: { commit: true } }]);
});

test("what a later release may add is told from damage", () => {
  const newer = [
    { ...created, v: 2 },
    { ...stamp, type: "new" },
    { ...created, contract: { novelty: true } },
  ];
  const damaged = [{ ...created, tips: 3 }, { type: "new" }, { ...stamp }, null, undefined];
  expect(newer.map(isFromNewerRelease)).toEqual([true, true, true]);
  expect(damaged.filter(isFromNewerRelease)).toEqual([]);
});

test("a contract gains no term by being read, so the digests that were stored still fit", () => {
  expect(JSON.stringify(ledgerEntrySchema.parse(created).contract)).toBe(
    '{"commit":true,"files":[],"untouched":[],"checks":[]}',
  );
});
