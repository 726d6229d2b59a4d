import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { command } from "../holdpoint.mjs";
import { startServer } from "../processes.mjs";
import { openTask } from "../task-page.mjs";

export const title = "Idle";

const SETTLE_MS = 5000;
/** Engine.IO's ping and pong. */
const HEARTBEATS = new Set(["2", "3"]);

export async function measure(bench) {
  const seconds = bench.quick ? 35 : 120;
  const workspace = bench.workspace({ tasks: 200 });
  // Git writes a file of its own here for each run.
  const traces = bench.folder("git-runs");
  const serve = command("serve", "--port", "0", "--no-open", "--json");
  const server = await startServer(["env", `GIT_TRACE2=${traces}`, ...serve], workspace.folder);
  try {
    const messages = [];
    const task = workspace.tasks.find(({ stage }) => stage === "active");
    await openTask(bench, server, task, (page) => listen(page, messages));
    await sleep(SETTLE_MS);
    const runs = fs.readdirSync(traces).length;
    assert.ok(runs > 0 && messages.length > 0, "Git or the socket ran by a way that is not counted.");
    messages.length = 0;
    await sleep(seconds * 1000);
    const traffic = messages.filter((message) => !HEARTBEATS.has(message));
    assert.ok(traffic.length < messages.length, "There was no heartbeat, so the page was not connected.");
    bench.report({
      name: `Git processes in ${seconds} idle seconds`,
      ours: fs.readdirSync(traces).length - runs,
      exactly: 0,
    });
    bench.report({ name: `Messages beyond heartbeats in ${seconds} s`, ours: traffic.length, exactly: 0 });
  } finally {
    await server.stop();
  }
}

function listen(page, messages) {
  page.on("request", (request) => messages.push(request.url()));
  page.on("websocket", (socket) => {
    for (const way of ["framesent", "framereceived"]) socket.on(way, ({ payload }) => messages.push(String(payload)));
  });
}
