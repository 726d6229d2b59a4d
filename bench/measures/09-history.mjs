import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, eventOf, record } from "../activity.mjs";
import { median } from "../statistics.mjs";

export const title = "A million past events";

const SPAN_MS = 30 * 86_400_000;
const WRITTEN_AT_ONCE = 10_000;
const SETTLE_MS = 1000;

export async function measure(bench) {
  const count = bench.quick ? 100_000 : 1_000_000;
  const empty = bench.workspace({ tasks: 100 });
  const full = bench.workspace({ tasks: 100 });
  // A quick run has fewer days, each as busy.
  const span = (SPAN_MS * count) / 1_000_000;
  const began = Date.now() - span;
  for (let first = 0; first < count; first += WRITTEN_AT_ONCE) {
    const numbers = Array.from({ length: WRITTEN_AT_ONCE }, (_, index) => first + index);
    record(
      full.folder,
      numbers.map((number) => eventOf(number, began + (number * span) / count)),
    );
  }

  const [none, many] = [[], []];
  for (let round = 0; round < (bench.quick ? 1 : 5); round++) {
    none.push(await start(bench, empty));
    many.push(await start(bench, full, count));
  }
  for (const [name, unit, key] of [
    ["Server start", "ms", "ms"],
    ["Server memory", "MiB", "rss"],
  ]) {
    const [ours, theirs] = [many, none].map((runs) => median(runs.map((run) => run[key])));
    const label = `${name}, ${count.toLocaleString("en")} events`;
    bench.report({ name: label, unit, ours, against: "no events", theirs, atMost: 1.5 });
  }
}

async function start(bench, workspace, count) {
  const server = await bench.serve(workspace);
  const { socket, snapshot, call } = await connect(server.url);
  try {
    await sleep(SETTLE_MS);
    const { rss } = server.memory();
    if (count) {
      const shown = snapshot.state.activity.map(({ id }) => id);
      assert(shown.includes(`event-${count - 1}`), "The latest event is not shown.");
      const [oldest] = await call("activity", { search: "Step 9.", until: dayAfterTheFirst(count), limit: 1 });
      assert.equal(oldest?.id, "event-9", "An old event is not found.");
    }
    return { ms: server.readyMs, rss };
  } finally {
    socket.close();
    await server.stop();
  }
}

function dayAfterTheFirst(count) {
  return new Date(Date.now() - (SPAN_MS * count) / 1_000_000 + 86_400_000).toISOString();
}
