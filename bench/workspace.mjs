// Writes a workspace of any size directly, in the shape that init, task new, task claim and report leave.
//   node bench/workspace.mjs FOLDER TASKS [--active 50] [--events 0]
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { ACTIVE, CRITERIA, DESCRIPTION, tasksOf } from "./content.mjs";
import { commitAll, createRepository } from "./repository.mjs";

/** Holds the DEV seat, and has claimed every active task. */
export const AGENT = "dev-1";

const STAGES = ["inbox", "active", "review", "done"];
const MOVES = ["create_task", "claim_task", "submit_task", "approve_task"];
const SETTINGS = 'checks: { tests: "node --version" }\n';
const TEAM = { mode: "preset", team: "dev-team", leader: "PM", roles: ["PM", "DEV", "QA", "OPS"], lang: "en" };
const ADMIN = { agent: "ADMIN", seat: "ADMIN", channel: "cli" };
const DEV = { agent: AGENT, seat: "DEV", channel: "cli" };
const DAY_MS = 86_400_000;
const EVENTS_A_DAY = 100_000;

/** Returns the folder, the tasks, and how many of them each stage holds. Task 1 is the newest. */
export function writeWorkspace(target, { tasks: count, active = ACTIVE, events = 0 }) {
  createRepository(target);
  const folder = fs.realpathSync(target);
  const write = (file, text) => fs.writeFileSync(path.join(folder, file), text);
  const stageFolders = [...STAGES, "archive"].map((stage) => `_lifecycle/${stage}`);
  for (const name of [...stageFolders, "reports", "reviews", "issues", "shared"]) {
    fs.mkdirSync(path.join(folder, "fcop", name), { recursive: true });
  }
  for (const name of [".holdpoint", "src"]) fs.mkdirSync(path.join(folder, name));
  write(".gitignore", "/.holdpoint/\n/fcop/\n");
  write(".holdpoint/.gitignore", "*\n");
  write("holdpoint.yaml", SETTINGS);
  write("src/index.js", "export {};\n");
  const head = commitAll(folder, "Start");

  const now = Date.now();
  const tasks = tasksOf(count, active).map((task) => placed(task, new Date(now - task.number).toISOString()));
  const began = new Date(now - count - 1).toISOString();
  write("fcop/fcop.json", `${JSON.stringify({ ...TEAM, version: 1, created_at: began.slice(0, 19) }, null, 2)}\n`);
  for (const task of tasks) {
    write(task.path, taskText(task));
    dateFile(folder, task);
    if (task.stage === "done") write(`fcop/reports/${reportIdOf(task)}-DEV-to-ADMIN.md`, reportText(task));
  }
  const claimed = tasks.filter(({ stage }) => stage === "active").toReversed();
  write(".holdpoint/ledger.jsonl", jsonLines(ledgerOf(claimed, { began, head, folder })));
  writePastEvents(folder, events);

  const totals = Object.fromEntries(STAGES.map((name) => [name, tasks.filter(({ stage }) => stage === name).length]));
  return { folder, tasks, totals };
}

/** A column shows its most recently changed task first, so a file must be as old as its task. */
export function dateFile(folder, task) {
  fs.utimesSync(path.join(folder, task.path), new Date(task.at), new Date(task.at));
}

function placed(task, at) {
  const id = `TASK-${at.slice(0, 10).replaceAll("-", "")}-${String(task.number).padStart(3, "0")}`;
  const name = `${id}-ADMIN-to-DEV`;
  const file = `src/task-${task.number}.js`;
  return { ...task, at, id, name, file, path: `fcop/_lifecycle/${task.stage}/${name}.md` };
}

function taskText({ id, title, stage, priority, label, at, file }) {
  const contract = `evidence:\n  commit: true\n  files:\n  - ${file}\n  checks:\n  - tests\n`;
  const transitions = STAGES.slice(0, STAGES.indexOf(stage) + 1).map(
    (to, step) =>
      `- at: "${at}"\n  from: ${STAGES[step - 1] ?? null}\n  to: ${to}\n` +
      `  by: ${to === "active" ? "DEV" : "ADMIN"}\n  tool: ${MOVES[step]}\n`,
  );
  return `---
protocol: fcop
version: 1
type: TASK
task_id: ${id}
sender: ADMIN
recipient: DEV
priority: P${priority + 1}
subject: ${title}
labels:
- ${label}
${stage === "active" ? contract : ""}transitions:
${transitions.join("")}---

## Description

${DESCRIPTION}

## Acceptance Criteria

${CRITERIA.map((criterion) => `- [ ] ${criterion}\n`).join("")}`;
}

function reportIdOf({ id }) {
  return id.replace("TASK", "REPORT");
}

function reportText(task) {
  return `---
protocol: fcop
version: 1
type: REPORT
report_id: ${reportIdOf(task)}
sender: DEV
recipient: ADMIN
priority: P${task.priority + 1}
references:
- ${task.id}
ref_task: ${task.name}
status: done
created_at: "${task.at}"
---

Finished task ${task.number}. The tests pass and the change is committed.
`;
}

function ledgerOf(claimed, { began, head, folder }) {
  const entry = (at, by, fact) => ({ v: 1, id: randomUUID(), at, by, ...fact });
  return [
    entry(began, ADMIN, { type: "settings", text: SETTINGS }),
    entry(began, ADMIN, { type: "seat_assigned", seat: "DEV", agent: AGENT }),
    ...claimed.flatMap(({ name: task, at, file }) => {
      const contract = { commit: true, files: [file], untouched: [], checks: ["tests"] };
      return [
        entry(at, ADMIN, { type: "task_created", task, contract, after: [], tips: [head] }),
        entry(at, DEV, { type: "task_claimed", task, worktree: folder, tips: [head], baseline: {} }),
      ];
    }),
  ];
}

/** One log a day, from yesterday back. */
function writePastEvents(folder, count) {
  for (let first = 0, daysAgo = 1; first < count; first += EVENTS_A_DAY, daysAgo++) {
    const day = new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);
    const events = Array.from({ length: Math.min(EVENTS_A_DAY, count - first) }, (_, index) => {
      const at = new Date(Date.parse(day) + (index * DAY_MS) / EVENTS_A_DAY).toISOString();
      return { v: 1, id: `past-${first + index}`, at, agent: AGENT, kind: "read", path: "src/index.js" };
    });
    const logs = path.join(folder, ".holdpoint/activity", day);
    fs.mkdirSync(logs, { recursive: true });
    fs.writeFileSync(path.join(logs, `${AGENT}.jsonl`), jsonLines(events));
  }
}

function jsonLines(values) {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

if (process.argv[1] === import.meta.filename) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { active: { type: "string", default: String(ACTIVE) }, events: { type: "string", default: "0" } },
  });
  const sizes = { tasks: Number(positionals[1]), active: Number(values.active), events: Number(values.events) };
  if (!Object.values(sizes).every((size) => Number.isInteger(size) && size >= 0)) {
    console.error("Usage: node bench/workspace.mjs FOLDER TASKS [--active N] [--events N]");
    process.exit(2);
  }
  console.log(writeWorkspace(positionals[0], sizes).totals);
}
