import { backlog } from "../backlog.mjs";
import { cached, holdpoint } from "../holdpoint.mjs";
import { listings, tasksLabel } from "../trials.mjs";

export const title = "`task list`";

export async function measure(bench) {
  const [ours, warm, theirs] = await listings(bench, [holdpoint, cached, backlog], 10_000);
  const name = `${title}, ${tasksLabel(bench, 10_000)}`;
  const row = { unit: "ms", against: backlog.name, theirs };
  bench.report({ ...row, name, ours, timesFaster: 8 });
  bench.report({ ...row, name: `${name}, cached`, ours: warm, timesFaster: 20 });
}
