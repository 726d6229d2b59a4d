// The sampling that several measures read. Each trial runs once, whichever measure asks first.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { timeUntilShown, withBoard } from "./board.mjs";
import { timeCommand } from "./processes.mjs";
import { inTurns, median } from "./statistics.mjs";

const QUICK_SIZES = { 100: 100, 1000: 200, 10_000: 300, 100_000: 3000 };
const EDITED_TASKS = 9;

/** The number of tasks that stands for a nominal size in this run. */
export function sizeOf(bench, nominal) {
  return bench.quick ? QUICK_SIZES[nominal] : nominal;
}

export function tasksLabel(bench, nominal) {
  return `${sizeOf(bench, nominal).toLocaleString("en")} tasks`;
}

/** For each product, the median time from start to board, and the last server's memory once settled. */
export function starts(bench, products, nominal) {
  const rounds = bench.quick ? 1 : 3;
  return sampled(bench, "starts", { products, nominal, rounds }, (product, workspace, round) =>
    withBoard(bench, product, workspace, async ({ page, server, startMs }) => {
      if (round === rounds - 1) await settle(bench, nominal, page);
      return { ms: startMs, ...server.memory() };
    }),
  ).then((all) => all.map((samples) => ({ ...samples.at(-1), ms: median(samples.map(({ ms }) => ms)) })));
}

/** For each product, the median time of its command that lists the tasks. */
export function listings(bench, products, nominal) {
  return sampled(bench, "listings", { products, nominal, rounds: bench.quick ? 1 : 3 }, (product, workspace) => {
    const { ms, output } = timeCommand(product.list(workspace), workspace.folder);
    const rows = output.match(/Generated task \d+/g)?.length;
    assert.equal(rows, workspace.tasks.length, `${product.name} listed ${rows} of ${workspace.tasks.length} tasks.`);
    return ms;
  }).then((all) => all.map(median));
}

/** For each product, the time and the bytes that each edit took to reach the screen. */
export function edits(bench, products, nominal) {
  return sampled(bench, "edits", { products, nominal, rounds: 1 }, (product, workspace) =>
    withBoard(bench, product, workspace, async (board) => {
      await settle(bench, nominal, board.page);
      await board.bytesSinceAsked();
      return editRepeatedly(board, workspace, bench.quick ? 3 : 30);
    }),
  ).then((all) => all.flat());
}

async function editRepeatedly({ page, bytesSinceAsked }, { folder, tasks }, count) {
  const originals = tasks.slice(0, EDITED_TASKS).map((task) => {
    const file = path.join(folder, task.path);
    return { file, title: task.title, text: fs.readFileSync(file, "utf8") };
  });
  const samples = { ms: [], bytes: [] };
  try {
    for (let edit = 0; edit < count; edit++) {
      const { file, title, text } = originals[edit % EDITED_TASKS];
      const edited = `Edit ${edit + 1}`;
      samples.ms.push(await timeUntilShown(page, edited, () => fs.writeFileSync(file, text.replace(title, edited))));
      // Uneven pauses keep the edits out of step with any timer.
      await pause(500 + ((edit * 113) % 300));
      samples.bytes.push(await bytesSinceAsked());
    }
  } finally {
    for (const { file, text } of originals.toReversed()) fs.writeFileSync(file, text);
  }
  return samples;
}

/** Holdpoint reads earlier tasks after its first screen, and says so until it has. */
export async function settle(bench, nominal, page) {
  await page.getByText("Still reading earlier tasks").waitFor({ state: "detached" });
  return pause(bench.quick ? 500 : nominal >= 10_000 ? 8000 : 2000);
}

const workspaces = new Map();
const results = new Map();

async function sampled(bench, trial, { products, nominal, rounds }, sample) {
  const keyOf = ({ name }) => `${trial} ${name} ${nominal}`;
  const pending = products.filter((product) => !results.has(keyOf(product)));
  const subjects = pending.map((product) => [product, workspaceOf(bench, product, nominal)]);
  const samples = await inTurns(rounds, subjects, ([product, workspace], round) => sample(product, workspace, round));
  pending.forEach((product, index) => results.set(keyOf(product), samples[index]));
  return products.map((product) => results.get(keyOf(product)));
}

/** The variants of a product share one. */
function workspaceOf(bench, product, nominal) {
  const key = `${product.name.split(",")[0]} ${nominal}`;
  if (!workspaces.has(key)) workspaces.set(key, product.write(bench.folder("shared"), sizeOf(bench, nominal)));
  return workspaces.get(key);
}
