import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LineTail } from "./json-lines";

test("a line past the limit is passed over, however it arrives, and the next is read", () => {
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-")), "log.jsonl");
  onTestFinished(() => fs.rmSync(path.dirname(file), { recursive: true }));
  const tail = new LineTail(file, 10);
  const after = (text) => {
    fs.appendFileSync(file, text);
    return tail.read().lines.map(({ number, value }) => [number, value]);
  };
  expect(after(`1234567890\n${"1".repeat(25)}`)).toEqual([[1, 1_234_567_890]]);
  expect(after("1".repeat(25))).toEqual([]);
  expect(after("1\n3\n12345678901\n5\n")).toEqual([
    [2, undefined],
    [3, 3],
    [4, undefined],
    [5, 5],
  ]);
});
