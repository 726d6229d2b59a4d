import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, eventOf, record } from "../activity.mjs";
import { median, percentile } from "../statistics.mjs";

export const title = "1,000 events a second to 100 viewers";

const VIEWERS = 100;
const TICK_MS = 10;
const DRAIN_MS = 15_000;

export async function measure(bench) {
  // One event a millisecond, so this is also the number of events.
  const total = bench.quick ? 6000 : 60_000;
  const workspace = bench.workspace({ tasks: 100 });
  const server = await bench.serve(workspace);
  const page = await bench.page();
  await page.goto(server.url);
  await page.getByRole("region", { name: "Activity" }).waitFor();
  const viewers = await Promise.all(Array.from({ length: VIEWERS + 1 }, () => view(server.url, total)));
  const [stalled, ...reading] = viewers;
  const timed = Object.assign(reading.at(-1), { delays: [] });
  try {
    await page.evaluate(noteFrames);
    const before = await flood(workspace, server, 0, total / 2);
    const wire = stalled.socket.io.engine.transport.ws;
    wire.pause();
    const after = await flood(workspace, server, total / 2, total);
    const frames = await page.evaluate(() => globalThis.frameGaps);
    wire.resume();

    const deadline = Date.now() + DRAIN_MS;
    const isBehind = (viewer) => viewer.times[total - 1] === 0;
    while (viewers.some(isBehind) && Date.now() < deadline) await sleep(100);
    assert(!isBehind(stalled), "The stalled viewer did not catch up.");
    await page
      .getByText(`Step ${total - 1}.`)
      .first()
      .waitFor();

    const tally = (isWrong) => reading.reduce((sum, { times }) => sum + times.filter(isWrong).length, 0);
    const { delays, batches } = timed;
    bench.report({ name: "Lost", unit: "events", ours: tally((times) => times === 0), exactly: 0 });
    bench.report({ name: "Repeated", unit: "events", ours: tally((times) => times > 1), exactly: 0 });
    const dropped = reading.filter(({ disconnections }) => disconnections > 0);
    bench.report({ name: "Dropped while reading", unit: "viewers", ours: dropped.length, exactly: 0 });
    bench.report({ name: "Batches", unit: "a second", ours: batches / (total / 1000) });
    bench.report({
      name: "Delay beside a stalled viewer, p95",
      unit: "ms",
      ours: percentile(delays.slice(total / 2), 95),
      against: "none stalled",
      theirs: percentile(delays.slice(0, total / 2), 95),
      atMost: 1.5,
    });
    bench.report({
      name: "Server memory at the end",
      unit: "MiB",
      ours: after,
      against: "halfway",
      theirs: before,
      atMost: 1.1,
    });
    bench.report({ name: "Time between a page's frames, p99", unit: "ms", ours: percentile(frames, 99), under: 100 });
  } finally {
    for (const { socket } of viewers) socket.close();
  }
}

/** Returns the server's memory over the last fifth of it. */
async function flood({ folder }, server, from, to) {
  const began = Date.now() - from;
  const memory = [];
  for (let next = from; next < to;) {
    await sleep(TICK_MS);
    const due = Array.from({ length: Math.min(to, Date.now() - began) - next }, (_, index) => next + index);
    record(
      folder,
      due.map((number) => eventOf(number, began + number)),
    );
    next += due.length;
    if (to - next < (to - from) / 5) memory.push(server.memory().rss);
  }
  return median(memory);
}

/** Counts how many times each event came. */
async function view(url, total) {
  const { socket } = await connect(url);
  const viewer = { socket, times: new Uint8Array(total), batches: 0, disconnections: 0 };
  const take = (events) => {
    for (const { id, at } of events.filter((event) => event.id.startsWith("event-"))) {
      viewer.times[Number(id.slice("event-".length))]++;
      viewer.delays?.push(Date.now() - Date.parse(at));
    }
  };
  socket.on("disconnect", () => viewer.disconnections++);
  socket.on("snapshot", ({ state }) => take(state.activity));
  socket.on("changes", ({ changes }) => {
    viewer.batches++;
    take(changes.flatMap((change) => (change.type === "events" ? change.events : [])));
  });
  return viewer;
}

/** Runs in the page. */
function noteFrames() {
  globalThis.frameGaps = [];
  let last = performance.now();
  requestAnimationFrame(function note() {
    globalThis.frameGaps.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(note);
  });
}
