import assert from "node:assert/strict";
import { withBoard } from "../board.mjs";
import { cached, command } from "../holdpoint.mjs";
import { timeWithCpu } from "../processes.mjs";
import { inTurns, median } from "../statistics.mjs";
import { tasksLabel } from "../trials.mjs";

export const title = "Prompts that nobody judged";

const SIZES = [10_000, 100];

export async function measure(bench) {
  const workspaces = SIZES.map((size) => bench.worked(size, { origin: "session" }));
  const [large, small] = SIZES.map((size) => `${tasksLabel(bench, size)} from prompts`);
  const compare = (name, samples) => {
    const [ours, theirs] = samples.map(median);
    bench.report({ name: `${name}, ${large}`, unit: "ms", ours, against: small, theirs, atMost: 1.5 });
  };
  const rounds = bench.quick ? 1 : 5;
  compare("`status`", await inTurns(rounds, workspaces, status));
  const firstScreen = (workspace) => withBoard(bench, cached, workspace, ({ startMs }) => startMs);
  compare("First screen", await inTurns(rounds, workspaces, firstScreen));
}

function status({ folder }) {
  const { ms, output } = timeWithCpu(command("status"), folder);
  assert.ok(output.includes("0 active"), `Past sessions count as open:\n${output}`);
  return ms;
}
