import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { appendLines, LineTail } from "./json-lines";

function log() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, "log.jsonl");
  return { file, tail: new LineTail(file) };
}

test("half a line waits for its other half", () => {
  const { file, tail } = log();
  const line = Buffer.from('"你好"\n');
  fs.writeFileSync(file, line.subarray(0, 3));
  expect(tail.read().lines).toEqual([]);
  fs.appendFileSync(file, line.subarray(3));
  expect(tail.read().lines).toEqual([{ number: 1, value: "你好" }]);
});

test("a torn line does not spoil the next", () => {
  const { file, tail } = log();
  fs.writeFileSync(file, '{"a":');
  appendLines(file, [2]);
  expect(tail.read().lines.map(({ value }) => value)).toEqual([undefined, 2]);
});

test("a removed file is a restart", () => {
  const { file, tail } = log();
  appendLines(file, [1]);
  expect(tail.read().restarted).toBe(false);
  fs.rmSync(file);
  expect(tail.read()).toEqual({ restarted: true, lines: [] });
});
