import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { command } from "../holdpoint.mjs";
import { timeWithCpu } from "../processes.mjs";
import { commitAll, createRepository, git } from "../repository.mjs";
import { loadSource } from "../source.mjs";
import { inTurns, median } from "../statistics.mjs";

export const title = "Sessions and landing in a large repository";

export async function measure(bench) {
  const [files, rounds] = bench.quick ? [500, 1] : [20_000, 3];
  const folder = bench.folder("large");
  const runs = `${folder}.runs`;
  const cache = bench.folder("cache");
  const run = (args, input) => timeWithCpu(command(...args), folder, { XDG_CACHE_HOME: cache }, input);
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  };
  createRepository(folder);
  for (let n = 0; n < files; n++) write(`src/${n % 200}/${n}.js`, `exports.n = ${n};\n`);
  // The check takes no time, so all that is timed is Holdpoint's.
  write("holdpoint.yaml", `checks: { tests: 'echo >> "${runs}"' }\n`);
  fs.writeFileSync(runs, "");
  run(["init", "--yes", "--sessions"]);
  commitAll(folder, "Generated files");
  git(folder, "gc", "--quiet");
  const size = `${files.toLocaleString("en")} files`;

  const checked = (act) => {
    const before = fs.statSync(runs).size;
    const sample = act();
    assert.ok(fs.statSync(runs).size > before, "No check ran.");
    return sample;
  };
  const [gates, landings] = [[], []];
  // The first round makes the scratch checkout.
  for (let round = 0; round <= rounds; round++) {
    const tell = (event, fields) =>
      run(["hook", "claude"], JSON.stringify({ session_id: "dev", cwd: folder, hook_event_name: event, ...fields }));
    const [file, content] = [`src/${round}/${round}.js`, "exports.n = -1;\n"];
    const input = { file_path: path.join(folder, file), content };
    const call = { tool_name: "Write", tool_use_id: `call-${round}`, tool_input: input };
    tell("UserPromptSubmit", { prompt: `Change ${file}` });
    tell("PreToolUse", call);
    write(file, content);
    tell("PostToolUse", call);
    gates.push(checked(() => tell("Stop", { last_assistant_message: "Done." })));
    run(["accept", String(round + 1)]);
    // Main moves on, so the merge is content that no check has seen.
    write("notes.js", `${round};\n`);
    git(folder, "add", "notes.js");
    git(folder, "commit", "--quiet", "--message", "Notes");
    landings.push(checked(() => run(["land", String(round + 1)])));
    assert.equal(git(folder, "show", `main:${file}`), content.trim());
  }

  write("src/0/0.js", "exports.n = -2;\n");
  const store = new (loadSource("server/git/tree-store").TreeStore)(folder, bench.folder("objects"));
  const subjects = [() => git(folder, "status", "--porcelain"), () => store.snapshot(folder)];
  const samples = await inTurns(bench.quick ? 3 : 11, subjects, async (subject) => {
    const started = performance.now();
    await subject();
    return performance.now() - started;
  });
  assert.equal((await store.diff("HEAD", await store.snapshot(folder))).length, 1, "The snapshot missed the edit.");
  const [theirs, ours] = samples.map(median);
  bench.report({ name: `A snapshot, ${size}`, unit: "ms", ours, against: "git status", theirs, atMost: 2 });
  report("The gate", gates, 1000);
  report("A landing", landings, 2000);

  function report(name, [first, ...later], under) {
    bench.report({ name: `${name} adds, ${size}`, unit: "ms", ours: median(later.map(({ ms }) => ms)), under });
    bench.report({ name: `${name}, CPU time`, unit: "ms", ours: median(later.map(({ cpuMs }) => cpuMs)) });
    bench.report({ name: `${name}, the first time`, unit: "ms", ours: first.ms });
  }
}
