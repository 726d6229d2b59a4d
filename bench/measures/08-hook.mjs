import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PROGRAM } from "../holdpoint.mjs";
import { ENV } from "../repository.mjs";
import { median } from "../statistics.mjs";
import { AGENT } from "../workspace.mjs";

export const title = "The hook";

export function measure(bench) {
  const [runs, events] = bench.quick ? [11, 1000] : [41, 1_000_000];
  const { folder } = bench.workspace({ tasks: 100, events });
  enforce(folder);
  const empty = path.join(bench.folder("bare"), "empty.cjs");
  fs.writeFileSync(empty, "");
  const hook = [PROGRAM, "hook", "claude"];
  const subjects = [
    { args: [empty], event: "PreToolUse" },
    { args: hook, event: "PreToolUse" },
    { args: hook, event: "PostToolUse" },
  ];
  // Interleaved, so that a change in the machine's load falls on all alike. The first round fills the caches.
  const rounds = Array.from({ length: runs + 1 }, (_, round) => subjects.map((each) => timed(each, folder, round)));
  const [bare, before, after] = subjects.map((_, index) => median(rounds.slice(1).map((round) => round[index])));

  const recorded = callsRecorded(folder);
  assert.equal(recorded.length, 2 * rounds.length, "The hook left some calls out.");
  assert.equal(
    recorded.filter(({ guard }) => guard?.outcome === "allowed").length,
    rounds.length,
    "Some verdicts are missing.",
  );
  const row = { unit: "ms", against: "bare Node", theirs: bare, atMost: 1.5 };
  const history = `${events.toLocaleString("en")} events`;
  bench.report({ ...row, name: `Hook before a tool, guarded, ${history}`, ours: before });
  bench.report({ ...row, name: `Hook after a tool, ${history}`, ours: after });
}

/** Settings are in force once the ledger holds them. */
function enforce(folder) {
  const file = path.join(folder, "holdpoint.yaml");
  const text = `guard: enforce\n${fs.readFileSync(file, "utf8")}`;
  const by = { agent: "ADMIN", seat: "ADMIN", channel: "cli" };
  const entry = { v: 1, id: "enforce", at: new Date().toISOString(), by, type: "settings", text };
  fs.writeFileSync(file, text);
  fs.appendFileSync(path.join(folder, ".holdpoint/ledger.jsonl"), `${JSON.stringify(entry)}\n`);
}

function timed({ args, event }, cwd, round) {
  const input = JSON.stringify({
    session_id: AGENT,
    cwd,
    hook_event_name: event,
    tool_name: "Bash",
    tool_use_id: `call-${round}`,
    tool_input: { command: "ls src" },
    tool_response: event === "PostToolUse" ? { stdout: "index.js", stderr: "", interrupted: false } : undefined,
  });
  const started = performance.now();
  execFileSync(process.execPath, args, { cwd, env: ENV, input });
  return performance.now() - started;
}

function callsRecorded(folder) {
  const activity = path.join(folder, ".holdpoint/activity");
  // The run may have passed midnight.
  const days = fs.readdirSync(activity).sort().slice(-2);
  return days
    .flatMap((day) => fs.readFileSync(path.join(activity, day, `${AGENT}.jsonl`), "utf8").split("\n"))
    .filter((line) => line.includes('"call-'))
    .map((line) => JSON.parse(line));
}
