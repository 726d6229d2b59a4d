// Writes a workspace with a long past. The program works one task for real, and every finished task is a copy of
// what that left, with names, times and commits of its own.
//   node bench/worked.mjs FOLDER TASKS [--files 20000] [--origin written|session]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { record } from "./activity.mjs";
import { titleOf } from "./content.mjs";
import { createRepository, ENV, git } from "./repository.mjs";
import { AGENT, moduleFiles, run, SETTINGS, workSample, writeFiles } from "./sample.mjs";
import { loadSource } from "./source.mjs";

const EVENTS_A_TASK = 100;
const TASKS_A_DAY = 50;
const TASKS_AN_AGENT = 10;
const WAITING = 5;
/** Work keeps returning to the same files. */
const EDITED_MODULES = 2000;
const DAY_MS = 86_400_000;
const TASK_MS = DAY_MS / TASKS_A_DAY;
const SYSTEM = { agent: "SYSTEM", seat: "SYSTEM", channel: "cli" };
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The one of this size in a folder, written if it is not there. Measures may have finished more tasks in it. */
export function workedIn(parent, sizes) {
  const target = path.resolve(parent, `worked-${Object.values(sizes).join("-")}`);
  if (!fs.existsSync(target)) writeWorked(target, sizes);
  const folder = fs.realpathSync(target);
  const count = (stage) => fs.readdirSync(path.join(folder, "fcop/_lifecycle", stage)).length;
  const activity = path.join(folder, ".holdpoint/activity");
  const isWorked = (day) => fs.readdirSync(path.join(activity, day)).some((log) => log.startsWith("agent-"));
  const lastDay = `${fs.readdirSync(activity).findLast(isWorked)}T00:00:00Z`;
  return { folder, lastDay, totals: { inbox: count("inbox"), done: count("done") } };
}

function writeWorked(target, { tasks: count, files = 20_000, origin = "written" }) {
  const sample = workSample(`${target}.sample`, origin);
  createRepository(target);
  const folder = fs.realpathSync(target);
  const today = Math.floor(Date.now() / DAY_MS) * DAY_MS;
  const modules = Math.min(EDITED_MODULES, files / 2);
  const tasks = Array.from({ length: count }, (_, index) => {
    const start = today - (count - index) * TASK_MS;
    const number = String((start % DAY_MS) / TASK_MS + 1).padStart(3, "0");
    const agent = `agent-${Math.floor(index / TASKS_AN_AGENT)}`;
    return { index, start, number, agent, module: index % modules, step: Math.floor(index / modules) + 1 };
  });
  const commits = writeHistory(folder, tasks, files / 2);

  run(folder, ["init", "--yes"]);
  const ledger = path.join(folder, ".holdpoint/ledger.jsonl");
  fs.writeFileSync(ledger, fs.readFileSync(ledger, "utf8").replace(TIME, iso(tasks[0].start - TASK_MS)));
  const source = loadSource("server/fcop/front-matter", "lib/base/digest");
  for (const task of tasks) {
    const [base, commit] = commits.slice(task.index, task.index + 2);
    const entries = copyTask(sample, { ...task, base, commit, folder }, source);
    fs.appendFileSync(ledger, jsonLines(withSeating(entries, task)));
    record(folder, eventsOf(task, { commit, folder }));
  }

  run(folder, ["doctor"], { mayFail: true });
  run(folder, ["seat", "assign", "DEV", AGENT]);
  for (let number = WAITING; number > 0; number--)
    run(folder, ["task", "new", "--to", "DEV", "--title", titleOf(number)]);
  const listed = JSON.parse(run(folder, ["task", "list", "--json"]));
  const isFinished = ({ acceptance, retired, landing }) =>
    (retired ?? acceptance === "accepted") && landing.state === "landed";
  assert.equal(
    listed.filter(isFinished).length,
    count,
    "The program does not take every task for finished and on main.",
  );
}

/** Writes a task's files, and returns its ledger entries. */
function copyTask(sample, task, { splitFrontMatter, hashValue }) {
  const ids = new Map();
  // It is dispatched and claimed in the first two minutes, and checked, reported and judged from the 22nd on.
  const minuteOf = (step) => (step < 2 ? step + 1 : step + 20);
  const text = sample.text
    .replace(TIME, (at) => iso(task.start + 60_000 * minuteOf(sample.times.findLastIndex((known) => known <= at))))
    .replace(UUID, (id) => ids.get(id) ?? ids.set(id, randomUUID()).get(id))
    .replace(/(TASK|REPORT|REVIEW)-\d{8}-001/g, `$1-${iso(task.start).slice(0, 10).replaceAll("-", "")}-${task.number}`)
    .replaceAll("on-task-001", `on-task-${task.number}`)
    .replaceAll("Finished task", `Finished task ${task.index + 1}`)
    .replaceAll(sample.folder, task.folder)
    .replaceAll(AGENT, task.agent)
    .replace(new RegExp(`${sample.base}|${sample.commit}|\\b${sample.commit.slice(0, 7)}\\b`, "g"), (hash) =>
      hash === sample.base ? task.base : task.commit.slice(0, hash.length),
    );
  const { files, entries } = JSON.parse(text);
  const last = entries.at(-1);
  writeFiles(task.folder, Object.fromEntries(files));
  for (const [file] of files) fs.utimesSync(path.join(task.folder, file), new Date(last.at), new Date(last.at));
  if (last.type !== "judgment") return entries;
  const { fields, body } = splitFrontMatter(files.find(([file]) => file.includes("REVIEW-"))[1]);
  last.digest = hashValue({ fields, body: body.trim() });
  return entries;
}

/** An agent starts, is seated, works some tasks, and leaves. */
function withSeating(entries, { index, agent, start }) {
  const entry = (time, fact) => ({ v: 1, id: randomUUID(), at: iso(time), by: SYSTEM, agent, ...fact });
  const arrival = [
    entry(start, { type: "agent_started", tool: "claude", process: `${index} 1`, transcript: null }),
    entry(start, { type: "seat_assigned", seat: "DEV" }),
  ];
  const departure = [entry(start + TASK_MS - 2000, { type: "seat_vacated", seat: "DEV" })];
  const turn = index % TASKS_AN_AGENT;
  return [...(turn === 0 ? arrival : []), ...entries, ...(turn === TASKS_AN_AGENT - 1 ? departure : [])];
}

/** A prompt, reads, commands and edits, the commit, and the turn's end. */
function eventsOf({ index, agent, start, module }, { commit, folder }) {
  const files = Object.keys(moduleFiles(module, 0));
  const shell = (line) => ({ kind: "shell", command: line, exit: { kind: "code", code: 0 }, output: files.join("\n") });
  const work = Array.from({ length: EVENTS_A_TASK - 3 }, (_, step) => {
    const file = files[step % files.length];
    if (step % 10 < 4) return { kind: "read", path: file };
    if (step % 10 < 7) return shell(`grep -l step ${file}`);
    return step % 10 < 9 ? { kind: "edit", path: file, added: 1, removed: 0 } : { kind: "message", text: "Going on." };
  });
  const details = [
    { kind: "prompt", text: `Do task ${index + 1}.` },
    ...work,
    { ...shell("git commit -am 'Add a step'"), commit },
    { kind: "turn_end", text: "Done." },
  ];
  const event = (time, detail) => ({
    v: 1,
    tool: "claude",
    ...detail,
    cwd: ".",
    at: iso(time),
    agent,
    worktree: folder,
  });
  const events = details.map((detail, step) => event(start + 180_000 + step * 10_000, detail));
  if ((index + 1) % TASKS_AN_AGENT === 0) events.push(event(start + TASK_MS - 1000, { kind: "session_end" }));
  return events.map((each, step) => ({ ...each, id: `call-${index}-${step}` }));
}

/** Returns the first commit, and then each task's. */
function writeHistory(folder, tasks, modules) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const signature = (time) => `Bench <bench@example.com> ${Math.floor(time / 1000)} +0000`;
  const commit = (time, message, files) =>
    `commit refs/heads/main\ncommitter ${signature(time)}\n${data(message)}` +
    files.map(([file, text]) => `M 100644 inline ${file}\n${data(text)}`).join("");
  const first = Array.from({ length: modules }, (_, module) => Object.entries(moduleFiles(module, 0))).flat();
  const settings = Object.entries({ "holdpoint.yaml": SETTINGS, ".gitignore": "/.holdpoint/\n/fcop/\n" });
  const times = [tasks[0].start - TASK_MS, ...tasks.map(({ start }) => start + 19 * 60_000)];
  const stream = [
    commit(times[0], "Start", [...settings, ...first]),
    ...tasks.map(({ index, module, step }) =>
      commit(times[index + 1], `Add a step to module ${module}`, Object.entries(moduleFiles(module, step))),
    ),
  ];
  execFileSync("git", ["fast-import", "--quiet"], { cwd: folder, env: ENV, input: stream.join("") });
  git(folder, "reset", "--quiet", "--hard");
  const commits = git(folder, "rev-list", "--reverse", "HEAD").split("\n");
  const moves = commits.map(
    (hash, index) => `${commits[index - 1] ?? "0".repeat(40)} ${hash} ${signature(times[index])}\tcommit: Add a step\n`,
  );
  writeFiles(folder, { ".git/logs/HEAD": moves.join(""), ".git/logs/refs/heads/main": moves.join("") });
  // Git does this by itself as a repository is worked on, and packs it quite differently from an import.
  git(folder, "repack", "-adfq");
  git(folder, "-c", "gc.reflogExpire=never", "gc", "--quiet");
  return commits;
}

function iso(time) {
  return new Date(time).toISOString();
}

function jsonLines(values) {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

if (process.argv[1] === import.meta.filename) {
  const options = { files: { type: "string", default: "20000" }, origin: { type: "string" } };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const sizes = { tasks: Number(positionals[1]), files: Number(values.files) };
  if (!Object.values(sizes).every((size) => Number.isInteger(size) && size > 0 && size % TASKS_AN_AGENT === 0)) {
    console.error(
      `Usage: node bench/worked.mjs FOLDER TASKS [--files N] [--origin session], each number a multiple of ${TASKS_AN_AGENT}`,
    );
    process.exit(2);
  }
  writeWorked(positionals[0], { ...sizes, origin: values.origin });
}
