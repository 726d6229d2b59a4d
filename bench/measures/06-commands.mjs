import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { command } from "../holdpoint.mjs";
import { timeWithCpu } from "../processes.mjs";
import { git } from "../repository.mjs";
import { inTurns, median } from "../statistics.mjs";
import { tasksLabel } from "../trials.mjs";
import { AGENT, run } from "../sample.mjs";

export const title = "Everyday commands after a long past";

const SIZES = [100, 1000, 10_000];
const AS_AGENT = { HOLDPOINT_AGENT: AGENT };

/**
 * One more task, from its dispatch to its acceptance. The steps that have a name are timed.
 * @type {[string | null, Function][]}
 */
const STEPS = [
  [null, dispatch],
  ["Node", ({ folder }) => timeWithCpu([process.execPath, "-e", ""], folder)],
  ["`task claim`", (work) => timed(work, ["task", "claim", work.task], "in active", AS_AGENT)],
  [null, deliver],
  ["`report`", (work) => timed(work, ["report", work.task, "-m", "Done.", "--commit", "HEAD"], "Proven", AS_AGENT)],
  ["Stop hook", stop],
  ["`evidence`", (work) => timed(work, ["evidence", work.task], "is complete")],
  ["`status`", (work) => timed(work, ["status"], "Proven")],
  ["`accept`", (work) => timed(work, ["accept", work.task], "Accepted")],
];

export async function measure(bench) {
  const works = SIZES.map((size) => bench.worked(size));
  const samples = new Map(STEPS.flatMap(([name]) => (name ? [[name, SIZES.map(() => [])]] : [])));
  // The first round fills the caches.
  for (let round = 0; round <= (bench.quick ? 1 : 9); round++) {
    for (const [name, step] of STEPS) {
      const taken = await inTurns(1, works, step);
      if (name && round > 0) for (const [index, [sample]] of taken.entries()) samples.get(name)[index].push(sample);
    }
  }
  for (const [key, unit] of Object.entries({ ms: "ms", cpuMs: "CPU ms" })) {
    const [node, ...commands] = [...samples].map(([name, bySize]) => ({
      name,
      medians: bySize.map((each) => median(each.map((sample) => sample[key]))),
    }));
    for (const { name, medians } of commands) {
      const compare = (index, against, theirs, atMost) =>
        bench.report({
          name: `${name}, ${tasksLabel(bench, SIZES[index])}`,
          unit,
          ours: medians[index],
          against,
          theirs,
          atMost,
        });
      compare(0, "bare Node", median(node.medians), 4);
      for (const index of [1, 2]) compare(index, tasksLabel(bench, 100), medians[0], 1.5);
      compare(2, "bare Node", median(node.medians), 4);
    }
  }
}

function timed({ folder }, args, expected, env) {
  const sample = timeWithCpu(command(...args), folder, env);
  assert.ok(sample.output.includes(expected), `${args.join(" ")} did not say "${expected}":\n${sample.output}`);
  return sample;
}

function dispatch(work) {
  work.task = JSON.parse(run(work.folder, ["task", "new", "--to", "DEV", "--title", "One more", "--json"])).id;
}

function deliver({ folder, task }) {
  fs.appendFileSync(path.join(folder, "src/0/0.js"), `exports["${task}"] = true;\n`);
  fs.appendFileSync(path.join(folder, "test/0/0.test.js"), `it("has ${task}", () => ok(own["${task}"]));\n`);
  git(folder, "commit", "--quiet", "--all", "--message", "Add one more");
  run(folder, ["check", task], { agent: AGENT });
}

function stop({ folder }) {
  const payload = { session_id: AGENT, cwd: folder, hook_event_name: "Stop", last_assistant_message: "Done." };
  const sample = timeWithCpu(command("hook", "claude"), folder, AS_AGENT, JSON.stringify(payload));
  assert.ok(!fs.existsSync(path.join(folder, ".holdpoint/hook-faults.log")), "The hook failed.");
  return sample;
}
