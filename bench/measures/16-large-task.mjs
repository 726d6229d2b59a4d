import assert from "node:assert/strict";
import fs from "node:fs";
import { eventOf, record } from "../activity.mjs";
import { commitAll, createRepository } from "../repository.mjs";
import { inTurns, median } from "../statistics.mjs";
import { COMMIT_ROW } from "../task-page.mjs";
import { AGENT, run, writeFiles } from "../sample.mjs";

export const title = "One large task";

/** It reports as many passing tests as it is told to, and takes no time over them. */
const SUITE = `const cases = Array.from({ length: process.argv[2] }, (_, n) => \`<testcase classname="all" name="test \${n}"/>\`);
require("node:fs").writeFileSync("junit.xml", \`<testsuite>\${cases.join("")}</testsuite>\`);
`;

export async function measure(bench) {
  const [events, tests] = bench.quick ? [2000, 500] : [50_000, 20_000];
  const sizes = [{}, { events }, { tests }];
  const subjects = [];
  for (const size of sizes) subjects.push(await serveTask(bench, size));
  const [small, ...large] = await inTurns(bench.quick ? 1 : 5, subjects, (server) => open(bench, server));
  const names = [`${events.toLocaleString("en")} events`, `${tests.toLocaleString("en")} tests`];
  for (const [index, samples] of large.entries()) {
    for (const part of ["Card", "Panel"]) {
      const [ours, theirs] = [samples, small].map((each) => median(each.map((sample) => sample[part])));
      bench.report({ name: `${part}, ${names[index]}`, unit: "ms", ours, against: "a small task", theirs, atMost: 2 });
    }
  }
}

function serveTask(bench, { events = 100, tests = 20 }) {
  const folder = bench.folder("task");
  createRepository(folder);
  const settings = `checks: { tests: { run: node suite.js ${tests}, junit: junit.xml } }\n`;
  writeFiles(folder, { "suite.js": SUITE, ".gitignore": "junit.xml\n", "holdpoint.yaml": settings });
  run(folder, ["init", "--yes"]);
  commitAll(folder, "Start");
  run(folder, ["seat", "assign", "DEV", AGENT]);
  run(folder, ["task", "start", "A task"], { agent: AGENT });
  const claimedAt = Date.now();
  fs.writeFileSync(`${folder}/notes.md`, "Done.\n");
  commitAll(folder, "Add notes");
  const spanMs = Date.now() - claimedAt;
  const own = (_, number) => ({ ...eventOf(number, claimedAt + (spanMs * number) / events), agent: AGENT });
  record(folder, Array.from({ length: events }, own));
  const checked = run(folder, ["check", "1"], { agent: AGENT });
  assert.ok(checked.includes(`${tests} of ${tests}`), `The check did not count ${tests} tests:\n${checked}`);
  run(folder, ["report", "1", "-m", "Done.", "--commit", "HEAD"], { agent: AGENT });
  return bench.serve({ folder });
}

/** From navigating to the card, and from a click on that to its evidence. */
async function open(bench, server) {
  const page = await bench.page();
  const card = page.locator("[data-task]").first();
  const shown = (selector) => page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  const started = performance.now();
  await page.goto(server.url, { waitUntil: "commit" });
  await shown("[data-task]");
  const drawn = performance.now();
  await card.dispatchEvent("click");
  await shown(COMMIT_ROW);
  const sample = { Card: drawn - started, Panel: performance.now() - drawn };
  await page.context().close();
  return sample;
}
