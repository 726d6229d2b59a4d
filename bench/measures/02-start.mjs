import { backlog } from "../backlog.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { starts, tasksLabel } from "../trials.mjs";

export const title = "Start to board visible";

export async function measure(bench) {
  const [ours, peer] = await starts(bench, [holdpoint, backlog], 10_000);
  const name = `${title}, ${tasksLabel(bench, 10_000)}`;
  bench.report({ name, unit: "ms", ours: ours.ms, against: backlog.name, theirs: peer.ms, timesFaster: 6 });
}
