import { backlog } from "../backlog.mjs";
import { floor } from "../floor.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { percentile } from "../statistics.mjs";
import { edits, tasksLabel } from "../trials.mjs";

export const title = "File change to screen";

const SIZES = [
  { size: 100, timesFaster: 3 },
  { size: 1000, timesFaster: 8 },
  { size: 10_000, timesFaster: 50, atMedian: 100 },
];

export async function measure(bench) {
  const [bare] = await edits(bench, [floor], 100);
  for (const [turn, { size, timesFaster, atMedian = timesFaster }] of SIZES.entries()) {
    // The products take turns to go first.
    if (turn % 2) await edits(bench, [backlog], size);
    const [ours, peer] = await edits(bench, [holdpoint, backlog], size);
    const compare = (against, theirs, target) => {
      for (const percent of [50, 95]) {
        bench.report({
          name: `${title}, ${tasksLabel(bench, size)}, p${percent}`,
          unit: "ms",
          ours: percentile(ours.ms, percent),
          against,
          theirs: percentile(theirs.ms, percent),
          ...target(percent),
        });
      }
    };
    compare(backlog.name, peer, (percent) => ({ timesFaster: percent === 50 ? atMedian : timesFaster }));
    compare(floor.name, bare, () => ({ atMost: 2 }));
    if (size === 10_000) {
      const [small] = await edits(bench, [holdpoint], 100);
      compare(tasksLabel(bench, 100), small, () => ({ atMost: 1.5 }));
    }
  }
}
