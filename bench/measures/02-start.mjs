import { backlog } from "../backlog.mjs";
import { cached, holdpoint } from "../holdpoint.mjs";
import { starts, tasksLabel } from "../trials.mjs";

export const title = "Start to board visible";

export async function measure(bench) {
  const [ours, warm, peer] = await starts(bench, [holdpoint, cached, backlog], 10_000);
  const name = `${title}, ${tasksLabel(bench, 10_000)}`;
  const row = { unit: "ms", against: backlog.name, theirs: peer.ms };
  bench.report({ ...row, name, ours: ours.ms, timesFaster: 6 });
  bench.report({ ...row, name: `${name}, cached`, ours: warm.ms, timesFaster: 10 });
}
