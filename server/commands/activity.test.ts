import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { eventOf, record } from "@/bench/activity.mjs";
import { AGENT, writeWorkspace } from "@/bench/workspace.mjs";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import { runCommand } from "./run";
import { Observer } from "@/server/evidence/observer";
import { Project } from "@/server/store/project";

const CLAIMED = Date.parse("2026-03-10T12:00:00Z");
const HOUR = 3_600_000;
const MANY = 12_000;
/** Long, so that this many events are enough to be skimmed. */
const WORKTREE = "/folder".repeat(30);
const folders = [];

afterEach(() => {
  vi.useRealTimers();
  for (const folder of folders.splice(0)) fs.rmSync(folder, { recursive: true });
});

/** One claimed task, and a project that reads as a server does. */
function served() {
  vi.useFakeTimers({ toFake: ["Date"], now: CLAIMED });
  folders.push(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-")));
  const { folder, tasks } = writeWorkspace(folders[0], { tasks: 2, active: 1 });
  vi.setSystemTime(CLAIMED + HOUR);
  const project = new Project(folder, { sheds: true });
  const caller = { kind: "admin", channel: "cli" };
  const session = { observer: new Observer(folder), caller, worktree: folder, cwd: folder };
  const task = tasks[1].name;
  return {
    project,
    task,
    run: (command, input, on = project) => runCommand(command, input, { ...session, project: on }),
    write: (first, from) =>
      record(
        folder,
        Array.from({ length: MANY }, (_, n) => ({ ...eventOf(first + n, from + n), agent: AGENT, worktree: WORKTREE })),
      ),
    commands: () => findTaskFacts(task, project.workspace).events.filter(({ kind }) => kind === "shell").length,
  };
}

test("old events stay on disk and can be found, and an open task keeps all its commands", async () => {
  const { project, run, write, commands } = served();
  write(0, CLAIMED - 5 * HOUR);
  write(MANY, CLAIMED);
  await project.read();
  expect(commands()).toBe(0.3 * MANY);
  expect(project.workspace.activity.size).toBeLessThan(MANY);
  expect(await run("activity", { search: "Step 9.", limit: 1 })).toMatchObject([{ id: "event-9" }]);
  const messages = await run("activity", { kind: ["message"], limit: 1500 });
  expect(messages.map(({ id }) => id)).toEqual(Array.from({ length: 1500 }, (_, n) => `event-${9009 + 10 * n}`));
});

test("every new event is told once, though not all are kept", async () => {
  const { project, write } = served();
  await project.read();
  const told = [];
  project.on("news", ({ events }) => told.push(events));
  write(0, CLAIMED - 5 * HOUR);
  await project.read();
  await project.read();
  expect(told.map((events) => events.length)).toEqual([MANY, 0]);
  expect(project.workspace.activity.size).toBeLessThan(0.7 * MANY);
});

test.each(["before", "after"])("a reopened task gets back the events written %s the first read", async (when) => {
  const { project, task, run, write, commands } = served();
  await run("task cancel", { task, message: "Not needed" }, when === "before" ? new Project(project.root) : project);
  write(0, CLAIMED);
  await project.read();
  expect(commands()).toBeLessThan(0.3 * MANY);
  await run("task reopen", { task, message: "Needed after all" });
  expect(commands()).toBe(0.3 * MANY);
});
