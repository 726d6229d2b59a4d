// The peer. It is installed once, outside the repository, and sees only workspaces made for it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { CRITERIA, DESCRIPTION, tasksOf } from "./content.mjs";
import { startServer } from "./processes.mjs";
import { commitAll, createRepository, ENV } from "./repository.mjs";

export const PEER_VERSION = "1.52.0";

const CACHE = path.join(os.tmpdir(), "holdpoint-bench-peer");
const PACKAGE = path.join(CACHE, "node_modules/backlog.md");
/** The npm command is a wrapper around this, the process whose start and memory count. */
const EXECUTABLE = `${PACKAGE}-${process.platform}-${process.arch}/backlog`;
const INIT =
  "init bench --defaults --integration-mode none --check-branches false --include-remote false --auto-open-browser false";
const STATUSES = { inbox: "To Do", active: "In Progress", done: "Done" };
const PRIORITIES = ["high", "medium", "low"];

export const backlog = {
  name: "Backlog.md",
  titles: "h4",
  write,
  list: () => [process.execPath, path.join(PACKAGE, "cli.js"), "task", "list", "--plain"],
  serve: async ({ folder }) => startServer([EXECUTABLE, "browser", "--no-open", "--port", await freePort()], folder),
  verify: (page, { tasks }) =>
    page.waitForFunction((count) => document.querySelectorAll("h4").length >= count, tasks.length),
};

function ensureInstalled() {
  const manifest = path.join(PACKAGE, "package.json");
  if (fs.existsSync(EXECUTABLE) && JSON.parse(fs.readFileSync(manifest, "utf8")).version === PEER_VERSION) return;
  console.error(`Installing Backlog.md ${PEER_VERSION} into ${CACHE}…`);
  const args = ["install", "--prefix", CACHE, "--ignore-scripts", "--no-audit", `backlog.md@${PEER_VERSION}`];
  execFileSync("npm", args, { cwd: os.tmpdir(), stdio: ["ignore", 2, 2] });
}

function write(folder, count) {
  ensureInstalled();
  createRepository(folder);
  for (const line of [INIT, "config set remoteOperations false"]) {
    execFileSync(EXECUTABLE, line.split(" "), { cwd: folder, env: ENV });
  }
  const tasks = tasksOf(count).map((task) => ({
    ...task,
    path: `backlog/tasks/task-${task.number} - ${task.title.replaceAll(" ", "-")}.md`,
  }));
  for (const task of tasks) fs.writeFileSync(path.join(folder, task.path), taskText(task));
  commitAll(folder, "Add tasks");
  return { folder, tasks };
}

function taskText({ number, title, stage, label, priority }) {
  return `---
id: TASK-${number}
title: ${title}
status: ${STATUSES[stage]}
assignee:
  - '@dev-${(number % 5) + 1}'
created_date: '2026-01-01 09:00'
labels:
  - ${label}
dependencies: []
priority: ${PRIORITIES[priority]}
ordinal: ${number * 1000}
---

## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
${DESCRIPTION}
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
${CRITERIA.map((criterion, index) => `- [ ] #${index + 1} ${criterion}`).join("\n")}
<!-- AC:END -->
`;
}

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}
