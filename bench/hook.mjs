// How much longer than a bare Node start does a hook take, with no history and with a million events?
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureBuilt, ensureInstalled, root } from "../scripts/steps.mjs";

const RUNS = 41;
const PAST_EVENTS = 1_000_000;
const PROGRAM = path.join(root, "dist/holdpoint.cjs");

ensureInstalled();
ensureBuilt();
const base = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-bench-"));
const env = { PATH: process.env.PATH, HOME: base };
try {
  fs.writeFileSync(path.join(base, "empty.cjs"), "");
  const subjects = [
    { name: "bare Node", args: [path.join(base, "empty.cjs")], cwd: base },
    { name: "hook, no history", args: [PROGRAM, "hook", "claude"], cwd: project("new", 0) },
    { name: "hook, a million past events", args: [PROGRAM, "hook", "claude"], cwd: project("old", PAST_EVENTS) },
    {
      name: "guarded call, a million past events",
      args: [PROGRAM, "hook", "claude"],
      cwd: project("guarded", PAST_EVENTS),
      before: true,
    },
  ];
  // Interleaved, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: RUNS }, (_, round) => subjects.map((subject) => timed(subject, round)));
  const medians = subjects.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[RUNS >> 1]);
  for (const { cwd } of subjects.slice(1)) {
    if (!fs.readFileSync(logOf(cwd), "utf8").includes(`call-${RUNS - 1}"`))
      throw new Error("The hook recorded nothing.");
  }
  if (!fs.readFileSync(logOf(subjects.at(-1).cwd), "utf8").includes('"outcome":"allowed"'))
    throw new Error("The guard gave no verdict.");
  console.table(
    subjects.map(({ name }, index) => ({
      name,
      ms: medians[index].toFixed(1),
      ratio: (medians[index] / medians[0]).toFixed(2),
    })),
  );
  console.log(
    `Median of ${RUNS}. ${os.cpus().length} cores, load ${os.loadavg()[0].toFixed(1)}, Node ${process.version}.`,
  );
} finally {
  fs.rmSync(base, { recursive: true });
}

function project(name, events) {
  const folder = path.join(base, name);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "holdpoint.yaml"), "guard: enforce\nchecks: { tests: npm test }\n");
  execFileSync(process.execPath, [PROGRAM, "init", "--yes"], { cwd: folder, env });
  const line = (id) =>
    `{"v":1,"id":"${id}","at":"${new Date().toISOString()}","agent":"bench","kind":"read","path":"a"}\n`;
  fs.mkdirSync(path.dirname(logOf(folder)), { recursive: true });
  fs.writeFileSync(logOf(folder), Array.from({ length: events }, (_, id) => line(id)).join(""));
  return folder;
}

function logOf(folder) {
  return path.join(folder, ".holdpoint/activity", new Date().toISOString().slice(0, 10), "bench.jsonl");
}

function timed({ args, cwd, before }, round) {
  const input = JSON.stringify({
    session_id: "bench",
    cwd,
    hook_event_name: before ? "PreToolUse" : "PostToolUse",
    tool_name: "Bash",
    tool_use_id: `call-${round}`,
    tool_input: { command: "ls src" },
    tool_response: before ? undefined : { stdout: "a.ts\nb.ts", stderr: "", interrupted: false },
  });
  const started = performance.now();
  spawnSync(process.execPath, args, { cwd, env, input });
  return performance.now() - started;
}
