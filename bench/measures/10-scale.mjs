import { holdpoint } from "../holdpoint.mjs";
import { listings, starts, tasksLabel } from "../trials.mjs";

export const title = "Ten times the tasks";

export async function measure(bench) {
  const against = tasksLabel(bench, 10_000);
  const report = (name, unit, ours, theirs) =>
    bench.report({ name: `${name}, ${tasksLabel(bench, 100_000)}`, unit, ours, against, theirs, atMost: 12 });

  const [shortList] = await listings(bench, [holdpoint], 10_000);
  const [longList] = await listings(bench, [holdpoint], 100_000);
  report("`task list`", "ms", longList, shortList);

  const [small] = await starts(bench, [holdpoint], 10_000);
  const [large] = await starts(bench, [holdpoint], 100_000);
  report("Start to board visible", "ms", large.ms, small.ms);
  report("Server memory", "MiB", large.rss, small.rss);
}
