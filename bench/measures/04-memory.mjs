import { backlog } from "../backlog.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { starts, tasksLabel } from "../trials.mjs";

export const title = "Server memory";

export async function measure(bench) {
  const [ours, peer] = await starts(bench, [holdpoint, backlog], 10_000);
  const name = `${title}, ${tasksLabel(bench, 10_000)}`;
  const shared = { unit: "MiB", against: backlog.name };
  bench.report({ ...shared, name: `${name}, settled`, ours: ours.rss, theirs: peer.rss, atMost: 0.5 });
  bench.report({ ...shared, name: `${name}, peak`, ours: ours.peak, theirs: peer.peak });
}
