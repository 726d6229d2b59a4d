import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { command } from "../holdpoint.mjs";
import { timeCommand } from "../processes.mjs";
import { inTurns, median } from "../statistics.mjs";
import { sizeOf, tasksLabel } from "../trials.mjs";
import { AGENT } from "../workspace.mjs";

export const title = "`task claim` and `evidence`";

export async function measure(bench) {
  const workspaces = [10_000, 100].map((size) => bench.workspace({ tasks: sizeOf(bench, size) }));
  for (const [label, sample] of Object.entries({ "`task claim`": claim, "`evidence`": evidence })) {
    const [ours, theirs] = (await inTurns(bench.quick ? 1 : 7, workspaces, sample)).map(median);
    const name = `${label}, ${tasksLabel(bench, 10_000)}`;
    bench.report({ name, unit: "ms", ours, against: tasksLabel(bench, 100), theirs, atMost: 2 });
  }
}

function claim({ folder, tasks }, round) {
  const task = tasks.filter(({ stage }) => stage === "inbox")[round];
  const { ms } = timeCommand(command("task", "claim", task.id), folder, { HOLDPOINT_AGENT: AGENT });
  assert.ok(fs.existsSync(path.join(folder, task.path.replace("inbox", "active"))), `${task.id} was not claimed.`);
  return ms;
}

function evidence({ folder, tasks }, round) {
  const task = tasks.filter(({ stage }) => stage === "active")[round];
  const { ms, output } = timeCommand(command("evidence", task.id), folder);
  assert.ok(output.includes(task.file), `The evidence for ${task.id} does not name its contract's file.`);
  return ms;
}
