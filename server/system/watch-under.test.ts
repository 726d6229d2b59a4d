import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { watchUnder } from "./watch-under";

let [root, watcher, heard] = ["", null, []];

beforeEach(async () => {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-")));
  fs.mkdirSync(path.join(root, "fcop/reports"), { recursive: true });
  heard = [];
  watcher = await watchUnder(root, ["fcop"], (file) => heard.push(file), { crowded: ["fcop/reports"] });
});
afterEach(async () => {
  await watcher.close();
  fs.rmSync(root, { recursive: true });
});

/** It is written again until it is heard, since a new folder takes a moment to be watched. */
function expectHeard(file) {
  const write = () => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), "text");
    return heard;
  };
  return expect.poll(write, { timeout: 4000 }).toContain(file);
}

test("an envelope in a crowded folder is heard", () => expectHeard("fcop/reports/REPORT-1.md"));

test("so is one in a folder that is made there later", () => expectHeard("fcop/reports/2026/REPORT-1.md"));

test("and one in a folder that has taken its place", () => {
  fs.rmSync(path.join(root, "fcop/reports"), { recursive: true });
  return expectHeard("fcop/reports/REPORT-1.md");
});
