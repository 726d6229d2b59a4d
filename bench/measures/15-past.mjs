import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { backlog } from "../backlog.mjs";
import { withBoard } from "../board.mjs";
import { cached, command } from "../holdpoint.mjs";
import { timeWithCpu } from "../processes.mjs";
import { run } from "../sample.mjs";
import { inTurns, median } from "../statistics.mjs";
import { settle, starts, tasksLabel } from "../trials.mjs";

export const title = "The first screen, the views of the past and the disk";

/** Each with its arguments and words that it must print. */
const viewsFrom = (lastDay) => ({
  "`judgments --compare --limit 10`": { args: ["judgments", "--compare", "--limit", "10"], expected: "ADMIN" },
  "`trends`": { args: ["trends", "--since", lastDay], expected: "Since" },
  "`search`": { args: ["search", "finished", "task", "7"], expected: "Finished task" },
  "A day's recording": { args: ["recording", "--since", lastDay], expected: "ledger lines" },
  "`task list`": { args: ["task", "list"], expected: "on main" },
});

export async function measure(bench) {
  const workspaces = [10_000, 100].map((size) => bench.worked(size));
  const [large, small] = [10_000, 100].map((size) => tasksLabel(bench, size));
  const rounds = bench.quick ? 1 : 3;

  const [long, short] = await inTurns(rounds, workspaces, (workspace, round) =>
    withBoard(bench, cached, workspace, async ({ page, server, startMs }) => {
      if (round < rounds - 1 || workspace !== workspaces[0]) return { startMs };
      await page.getByText("Still reading earlier tasks").waitFor({ state: "detached" });
      const wholeMs = Date.now() - server.startedAt;
      await settle(bench, 10_000, page);
      return { startMs, wholeMs, ...server.memory() };
    }),
  );
  const [ours, theirs] = [long, short].map((samples) => median(samples.map(({ startMs }) => startMs)));
  bench.report({ name: `First screen, ${large}`, unit: "ms", ours, against: small, theirs, atMost: 1.5 });
  const { wholeMs, rss } = long.at(-1);
  bench.report({ name: `Every card, ${large}`, unit: "ms", ours: wholeMs });
  const [peer] = await starts(bench, [backlog], 10_000);
  const memory = { unit: "MiB", ours: rss, against: backlog.name, theirs: peer.rss, atMost: 0.33 };
  bench.report({ name: `Server memory, worked, ${large}`, ...memory });

  for (const [name, { args, expected }] of Object.entries(viewsFrom(workspaces[0].lastDay))) {
    // The first round fills the caches.
    const samples = await inTurns(1 + rounds, workspaces, ({ folder }) => {
      const { ms, output } = timeWithCpu(command(...args), folder);
      assert.ok(output.includes(expected), `${args.join(" ")} did not say "${expected}".`);
      return ms;
    });
    const [ours, theirs] = samples.map((each) => median(each.slice(1)));
    bench.report({ name: `${name}, ${large}`, unit: "ms", ours, against: small, theirs });
  }

  reportDisk(bench, bench.worked(1000));
}

/** On a copy, since `prune` takes from it what the other measures read. */
function reportDisk(bench, { folder: original, totals }) {
  const folder = bench.folder("pruned");
  fs.cpSync(original, folder, { recursive: true, preserveTimestamps: true });
  fs.appendFileSync(path.join(folder, "holdpoint.yaml"), "retention: 1\n");
  for (const args of [["config", "accept"], ["prune"], ["doctor"], ["search", "step"]])
    run(folder, args, { mayFail: true });
  const places = {
    Records: ["fcop", ".holdpoint/ledger.jsonl", ".holdpoint/output"],
    Events: [".holdpoint/activity"],
    Caches: [".holdpoint/cache"],
    Backup: [".git/holdpoint"],
  };
  const [before, after] = [original, folder].map((each) => bytesUnder(path.join(each, places.Events[0])));
  assert.ok(after < before, "`prune` freed nothing.");
  for (const [name, paths] of Object.entries(places)) {
    const bytes = paths.reduce((sum, each) => sum + bytesUnder(path.join(folder, each)), 0);
    bench.report({ name: `${name}, for each finished task, pruned`, unit: "kB", ours: bytes / totals.done / 1000 });
  }
}

function bytesUnder(file) {
  const stats = fs.lstatSync(file);
  return stats.isDirectory()
    ? fs.readdirSync(file).reduce((sum, name) => sum + bytesUnder(path.join(file, name)), 0)
    : stats.size;
}
