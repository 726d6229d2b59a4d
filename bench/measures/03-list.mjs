import { backlog } from "../backlog.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { listings, tasksLabel } from "../trials.mjs";

export const title = "`task list`";

export async function measure(bench) {
  const [ours, theirs] = await listings(bench, [holdpoint, backlog], 10_000);
  const name = `${title}, ${tasksLabel(bench, 10_000)}`;
  bench.report({ name, unit: "ms", ours, against: backlog.name, theirs, timesFaster: 8 });
}
