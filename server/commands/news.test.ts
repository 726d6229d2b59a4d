import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { answerFrom } from "@/lib/api/replay-answers";
import { Replay } from "@/lib/history/replay/replay";
import { sessionIn } from "@/server/context/session";
import { recordEvent } from "@/server/store/activity-writer";
import { testFolder } from "@/server/system/test-folder";
import { runCommand } from "./run";

async function workspace(init = {}) {
  const root = testFolder({});
  const admin = sessionIn(root, { kind: "admin", channel: "cli" });
  const run = async (id, name, input = {}) => {
    // Each step gets a moment of its own.
    await sleep(5);
    return runCommand(
      name,
      input,
      id ? { ...admin, caller: { kind: "agent", id, tool: null, channel: "cli" } } : admin,
    );
  };
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  };
  await run(null, "init", init);
  await run(null, "seat assign", { seat: "DEV", agent: "dev" });
  return {
    root,
    run,
    write,
    needs: async () => (await run(null, "status")).needs,
    news: async (since) =>
      (await run(null, "digest", { since })).groups.flatMap(({ lines }) =>
        lines.map(({ title, steps }) => `${title}: ${steps.join(", ")}`),
      ),
  };
}

async function now() {
  await sleep(20);
  const at = new Date().toISOString();
  await sleep(20);
  return at;
}

test("a handoff to ADMIN and a draft need the person until they are read and triaged", async () => {
  const { run, write, needs, news } = await workspace();
  const since = await now();
  await run("dev", "handoff send", { to: "QA", topic: "Not for you", message: "Look" });
  await run("dev", "handoff send", { to: "ADMIN", topic: "Keys", message: "Rotate them" });
  write("_inbox/notes.md", "Notes\n");
  expect(await needs()).toMatchObject([{ kind: "handoff", detail: "Keys" }, { kind: "draft" }]);
  expect(await news(since)).toEqual(["_inbox/notes.md: Left in quarantine", "Keys: Handoff from DEV"]);

  await run(null, "handoff read", { handoff: "Keys" });
  await run(null, "triage", { file: "notes.md", reject: true, message: "Stale" });
  expect(await needs()).toEqual([]);
  expect(await news(since)).toContain("_inbox/notes.md: Rejected by ADMIN");
});

test("a quarantine that cannot be read does not pass for an empty one", async () => {
  const { root, write, needs } = await workspace();
  fs.rmSync(path.join(root, "_inbox"), { recursive: true, force: true });
  write("_inbox", "");
  expect(await needs()).toMatchObject([{ kind: "draft", reason: expect.stringContaining("is a link or a file") }]);
});

test("catching up tells of a request and of an agent's end", async () => {
  const { root, run, news } = await workspace();
  const since = await now();
  await run("dev", "ask", { command: ["git", "push", "origin", "main"], message: "Ready" });
  await recordEvent(root, { id: "1", at: await now(), agent: "dev", kind: "session_end" });
  expect(await news(since)).toEqual(["git push origin main: Approval asked by DEV", "DEV: Its agent ended"]);
});

test.each([3, 4])("an issue is closed, reopened and closed again in FCoP %i", async (fcop) => {
  const { run, needs, news } = await workspace({ fcop });
  const { id: issue } = await run("dev", "issue new", { title: "Down" });
  await run(null, "dismiss", { ids: [(await needs())[0].id] });
  await expect(run(null, "issue reopen", { issue, message: "Still" })).rejects.toThrow("open already");
  const since = await now();
  await run(null, "issue close", { issue, message: "Restarted" });
  expect(await news(since)).toEqual(["Down: Closed by ADMIN"]);

  expect(await run("dev", "issue reopen", { issue, message: "Down: again" })).toMatchObject({ open: true });
  expect(await needs()).toMatchObject([{ kind: "issue" }]);
  await run(null, "issue close", { issue });
  expect(await run(null, "issue list", { all: true })).toMatchObject([
    { open: false, closing: { resolution: null }, reopening: { by: "DEV", reason: "Down: again" } },
  ]);
  expect(await run(null, "judgments")).toEqual([]);
});

test("a task that was released and then accepted keeps its claim", async () => {
  const { run } = await workspace();
  await run(null, "task new", { to: "DEV", title: "First" });
  await run("dev", "task claim", { task: "1" });
  await run("dev", "report", { task: "1", message: "All there" });
  await run(null, "release", { task: "1" });
  const { task } = await run(null, "accept", { task: "1" });
  expect(task.verdict.claim.text).toContain("All there");
});

test("two dependencies whose files are gone are dropped one after the other", async () => {
  const { root, run, needs } = await workspace();
  const gone = [
    await run(null, "task new", { to: "DEV", title: "A" }),
    await run(null, "task new", { to: "DEV", title: "B" }),
  ];
  await run(null, "task new", { to: "DEV", title: "C", after: ["1", "2"] });
  for (const task of gone) fs.rmSync(path.join(root, task.path));
  for (const left of [1, 0]) {
    const { command, input } = (await needs()).find(({ kind }) => kind === "dead_end").actions[1].page;
    expect((await run(null, command, { ...input, message: "Gone" })).task.waitsFor).toHaveLength(left);
  }
});

test("replay shows a task's text as it was, also where it was written by hand", async () => {
  const { root, run, write } = await workspace();
  write(
    "fcop/_lifecycle/inbox/TASK-20260425-007-PM-to-DEV.md",
    "---\nsender: PM\nrecipient: DEV\nsubject: Early\n---\n\nEarly\n",
  );
  const tasks = [
    await run("dev", "task claim", { task: "7" }),
    await run(null, "task new", { to: "DEV", title: "Early", message: "Early" }),
  ];
  const then = await now();
  for (const task of tasks)
    write(task.path, fs.readFileSync(path.join(root, task.path), "utf8").replaceAll("Early", "Late"));
  const replay = new Replay(await run(null, "recording"));
  for (const { name } of tasks) {
    const textAt = (at) => answerFrom(replay.at(at), "task show", { task: name }).result;
    expect(textAt(then)).toMatchObject({ title: "Early", body: expect.stringContaining("Early") });
    expect(textAt(replay.recording.to).title).toBe("Late");
  }
});
