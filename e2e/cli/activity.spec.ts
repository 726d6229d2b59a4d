import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "../support/fixtures";
import { PROGRAM } from "../support/sandbox";

const dev = { as: "dev" };

async function shells(project, ...args) {
  const { stdout } = await project.run(["activity", "--json", ...args]);
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return events.filter(({ kind }) => kind === "shell");
}

test("exec exits as its command did, and records one event for it", async ({ project }) => {
  expect(await project.run(["exec", "--", "sh", "-c", "echo out; exit 3"], dev)).toMatchObject({
    status: 3,
    stdout: "out\n",
  });
  expect((await project.run(["exec", "--", "sh", "-c", "kill -9 $$"], dev)).status).toBe(137);
  expect((await project.run(["exec", "--", "no-such-program"], dev)).status).toBe(127);
  expect(await shells(project)).toMatchObject([
    {
      agent: "dev",
      seat: "DEV",
      command: "sh -c 'echo out; exit 3'",
      exit: { kind: "code", code: 3 },
      output: "out\n",
    },
    { exit: { kind: "killed" } },
    { exit: { kind: "not_run" } },
  ]);
});

test("an exec that is killed itself leaves a command with no result", async ({ project }) => {
  await project.sh("holdpoint task start Mine", dev);
  await project.run(["exec", "--", "sh", "-c", "kill -9 $PPID"], dev);
  expect((await project.json(["evidence", "1"])).diagnostics).toContain("exit_unknown");
});

test("a hook's start and end are one event, which belongs to the task claimed at the time", async ({ project }) => {
  await project.hook("dev", { kind: "shell", command: "make before" });
  await project.sh("holdpoint task start Mine", dev);
  await project.hook(
    "dev",
    { kind: "shell", id: "a", command: "make", exit: "running" },
    { kind: "shell", id: "b", command: "npm test", exit: null },
  );
  await project.hook("dev", { kind: "shell", id: "a", command: "make", exit: 0 });
  expect(await shells(project, "--task", "1")).toMatchObject([
    { command: "make", exit: { kind: "code", code: 0 } },
    { command: "npm test", exit: { kind: "unknown" } },
  ]);
});

test("a hook never fails its agent, says what was wrong, and is never ADMIN", async ({ project }) => {
  for (const [input, cause] of [
    ["{", "not JSON"],
    ['{"kind":"shell"}', "command"],
  ]) {
    const result = await project.run(["hook", "generic"], { input });
    expect(result).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining(cause!) });
    expect(project.read(".holdpoint/hook-faults.log")).toContain(cause);
  }
  await project.run(["hook", "generic"], {
    input:
      '\uFEFF{"kind":"shell","agent":"admin","command":"ls"}\r\n{"kind":"shell","agent":"../x","command":"ls"}\r\n',
  });
  expect((await shells(project)).map(({ agent }) => agent).sort()).toEqual(["../x", "unknown"]);
});

test("secrets are masked before they are stored", async ({ project }) => {
  await project.run(["exec", "--", "echo", "API_KEY=hunter2hunter2"], dev);
  expect(await project.sh("cat .holdpoint/activity/*/*")).not.toContain("hunter2");
  expect(await shells(project)).toMatchObject([{ output: "API_KEY=[masked]\n" }]);
});

test("activity --follow prints what comes later", async ({ project }) => {
  const { child } = project.start(process.execPath, [PROGRAM, "activity", "--follow", "--json", "--limit", "1"]);
  const lines = createInterface(child.stdout);
  await once(lines, "line");
  const next = once(lines, "line");
  await project.hook("dev", { kind: "message", text: "你好" });
  expect(JSON.parse((await next)[0])).toMatchObject({ kind: "message", text: "你好", seat: "DEV" });
});

test("activity --follow does not start over when another conversation begins", async ({ project }) => {
  for (const text of ["Old", "Latest"]) await project.hook("dev", { kind: "message", text });
  const { child } = project.start(process.execPath, [PROGRAM, "activity", "--follow", "--json", "--limit", "1"]);
  const said: string[] = [];
  createInterface(child.stdout).on("line", (line) => {
    const { kind, text } = JSON.parse(line);
    if (kind === "message") said.push(text);
  });
  await expect.poll(() => said).toEqual(["Latest"]);
  await project.hook("dev", { kind: "message", text: "Next" });
  await expect.poll(() => said).toContain("Next");
  await project.hook("qa", { kind: "session_start", agent: "conversation-2" });
  await project.hook("dev", { kind: "message", text: "Last" });
  await expect.poll(() => said).toContain("Last");
  expect(said).toEqual(["Latest", "Next", "Last"]);
});
