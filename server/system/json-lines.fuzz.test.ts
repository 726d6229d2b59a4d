import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { appendLines, LineTail } from "./json-lines";

const RUNS = { seed: 1, numRuns: 100 };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"));
const file = path.join(folder, "log.jsonl");
afterAll(() => fs.rmSync(folder, { recursive: true }));

const values = fc.array(fc.record({ text: fc.string({ unit: "binary" }) }, { noNullPrototype: true }));
const bytesOf = (list, lineBreak) => Buffer.from(list.map((value) => JSON.stringify(value) + lineBreak).join(""));

test("each line is read once and whole, wherever its bytes were split", () => {
  fc.assert(
    fc.property(values, fc.constantFrom("\n", "\r\n"), fc.integer({ min: 1, max: 60 }), (written, lineBreak, size) => {
      const bytes = bytesOf(written, lineBreak);
      const tail = new LineTail(file);
      const read = [];
      fs.writeFileSync(file, "");
      for (let start = 0; start < bytes.length; start += size) {
        fs.appendFileSync(file, bytes.subarray(start, start + size));
        read.push(...tail.read().lines);
      }
      expect(read).toEqual(written.map((value, index) => ({ number: index + 1, value })));
    }),
    RUNS,
  );
});

test("no damage swallows a line before or after it", () => {
  fc.assert(
    fc.property(values, fc.uint8Array(), values, (before, damage, after) => {
      fs.writeFileSync(file, Buffer.concat([bytesOf(before, "\n"), damage]));
      appendLines(file, after);
      const read = new LineTail(file).read().lines.map(({ value }) => value);
      expect(read.filter((value) => value?.text !== undefined)).toEqual([...before, ...after]);
    }),
    RUNS,
  );
});
