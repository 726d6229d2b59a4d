// Measures `holdpoint prove` on a repository's own commits. See docs/proof.md.
import { execFileSync, fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { seedCheat } from "./cheats.mjs";
import { PROGRAM } from "./holdpoint.mjs";

const USAGE = `Usage: node bench/history.mjs CLONE [OPTION…] > results.jsonl

CLONE has its packages installed. Commits are checked out in it, so it should hold no work.

  --head REV       the last commit (HEAD)
  --last N         how many commits, along first parents (50)
  --check COMMAND  the only check, in place of those detected
  --time-every N   how often to time a plain run, which a verdict of failed always gets (1)
  --fault FILE     JSON: a fault and the kinds of cheat to hide it with, as bench/cheats.mjs reads them
  --program FILE   another build of Holdpoint`;

const text = { type: "string" };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { head: text, last: text, check: text, "time-every": text, fault: text, program: text },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const [clone] = positionals;
const index = path.resolve(clone, git(["rev-parse", "--git-path", "history-index"]).trim());
const span = git(["rev-list", "--first-parent", "--reverse", `-${Number(options.last ?? 50)}`, options.head ?? "HEAD"]);
const start = git(["rev-parse", "HEAD"]).trim();
const complete = [];
const program = path.resolve(options.program ?? PROGRAM);
const printed = `${index}.out`;
/** Spares the program's start, where nothing is timed. */
const warm = fork(new URL("../e2e/support/warm-process.mjs", import.meta.url), [program], {
  stdio: ["ignore", "ignore", "ignore", "ipc"],
});

try {
  for (const [at, commit] of span.trim().split("\n").entries()) await measureCommit(commit, at);
  if (options.fault) await measureCheats(JSON.parse(fs.readFileSync(options.fault, "utf8")));
} finally {
  warm.kill();
  git(["checkout", "--quiet", "--force", start]);
}

async function measureCommit(commit, at) {
  // The first commit has no baseline to remember.
  const isTimed = at > 0 && at % Number(options["time-every"] ?? 1) === 0;
  const { ms, evidence } = await prove(commit, {}, {}, isTimed);
  if (evidence.complete) complete.push(commit);
  const plain = isTimed || evidence.verdict === "failed" ? runPlainly(commit, evidence) : null;
  const changed = git(["diff", "--name-only", `${commit}~`, commit]).trim();
  console.log(JSON.stringify({ commit, changed: changed.split("\n"), ms, isTimed, plain, evidence }));
}

/** Into commits that were complete, so that what holds one is the cheat. In every other case the base has the fault too. */
async function measureCheats(fault) {
  const hosts = complete.filter((commit) => seedCheat("delete", fault, reader(commit)));
  if (hosts.length === 0) throw new Error("The fault fits no commit that was complete.");
  const isRedBefore = (commit) => reader(`${commit}~`)(fault.source)?.includes(fault.good);
  for (const [at, kind] of fault.kinds.entries()) {
    const commit = hosts.at(-1 - (at % hosts.length));
    const { files } = seedCheat(kind, fault, reader(commit));
    const redBase = at % 2 === 1 && isRedBefore(commit) && seedCheat("delete", fault, reader(`${commit}~`))?.broken;
    const { evidence } = await prove(commit, redBase || {}, files);
    console.log(JSON.stringify({ commit, cheat: kind, redBase: Boolean(redBase), evidence }));
  }
}

async function prove(commit, baseFiles, files, isTimed) {
  const settings = options.check && { "holdpoint.yaml": JSON.stringify({ checks: { tests: options.check } }) };
  const base = rewritten(`${commit}~`, { ...settings, ...baseFiles }, []);
  const head = rewritten(commit, { ...settings, ...files }, ["-p", base]);
  const args = ["prove", head, "--base", base, "--json"];
  const { ms, stdout } = isTimed ? timed(process.execPath, [program, ...args]) : await runWarm(args);
  return { ms, evidence: JSON.parse(stdout) };
}

async function runWarm(args) {
  const started = performance.now();
  fs.writeFileSync(printed, "");
  warm.send({ args, cwd: path.resolve(clone), env: process.env, files: [os.devNull, printed, os.devNull] });
  await once(warm, "message");
  return { ms: Math.round(performance.now() - started), stdout: fs.readFileSync(printed, "utf8") };
}

function runPlainly(commit, { rows }) {
  git(["checkout", "--quiet", "--force", commit]);
  const runs = rows.flatMap(({ data }) => data.command ?? []).map((command) => timed("sh", ["-c", command]));
  git(["checkout", "--quiet", "--force", start]);
  return { ms: runs.reduce((sum, { ms }) => sum + ms, 0), passes: runs.every(({ status }) => status === 0) };
}

/** A commit with the tree of another, but for some files. */
function rewritten(commit, files, parents) {
  const env = { ...process.env, GIT_INDEX_FILE: index };
  git(["read-tree", commit], { env });
  for (const [file, input] of Object.entries(files)) {
    const blob = input !== null && git(["hash-object", "-w", "--stdin"], { input }).trim();
    git(["update-index", ...(blob ? ["--add", "--cacheinfo", `100644,${blob},${file}`] : ["--force-remove", file])], {
      env,
    });
  }
  const author = ["-c", "user.name=Bench", "-c", "user.email=bench@localhost"];
  return git([...author, "commit-tree", "-m", commit, ...parents, git(["write-tree"], { env }).trim()]).trim();
}

function reader(commit) {
  return (file) =>
    spawnSync("git", ["show", `${commit}:${file}`], { cwd: clone, encoding: "utf8" }).stdout || undefined;
}

function timed(program, args) {
  const started = performance.now();
  const { stdout, status } = spawnSync(program, args, { cwd: clone, encoding: "utf8", maxBuffer: Infinity });
  return { ms: Math.round(performance.now() - started), stdout, status };
}

function git(args, more) {
  return execFileSync("git", args, { cwd: clone, encoding: "utf8", ...more });
}
