import assert from "node:assert/strict";
import { backlog } from "../backlog.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { edits, tasksLabel } from "../trials.mjs";

export const title = "Bytes to the browser per edit";

export async function measure(bench) {
  for (const size of [100, 1000, 10_000]) {
    const samples = await edits(bench, [holdpoint, backlog], size);
    assert.ok(Math.min(...samples[0].bytes) > 0, "An edit reached the page by a way that is not counted.");
    const [ours, theirs] = samples.map(({ bytes }) => Math.max(...bytes) / 1000);
    const name = `Most bytes for an edit, ${tasksLabel(bench, size)}`;
    bench.report({ name, unit: "kB", ours, against: backlog.name, theirs, under: 4 });
  }
}
