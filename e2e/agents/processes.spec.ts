import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "../support/fixtures";
import { PROGRAM } from "../support/sandbox";
import { bash } from "./support";

const RUNS_EACH_LINE = `require("readline").createInterface(process.stdin).on("line", (line) =>
  require("child_process").exec(line, (_, out) => console.log(JSON.stringify(out))));`;

/** A stand-in for a tool's process, in which the agent `dev` has started. */
async function startTool(project, name) {
  project.write(`../${name}`, RUNS_EACH_LINE);
  const { child, closed } = project.start(process.execPath, [project.path(`../${name}`)]);
  const replies = createInterface(child.stdout);
  const begin = (line) => child.stdin.write(`${line}\n`);
  const run = async (line) => (begin(line), JSON.parse((await once(replies, "line"))[0]));
  const hook = (payload) =>
    run(`echo '${JSON.stringify({ session_id: "dev", cwd: project.root, ...payload })}' | holdpoint hook claude`);
  await hook({ hook_event_name: "SessionStart" });
  return { begin, run, hook, kill: () => (child.kill("SIGKILL"), closed) };
}

const cleared = (args) => `env -i '${process.execPath}' '${PROGRAM}' --json ${args}`;
const presence = async (project) =>
  (await project.json(["seat", "list"])).seats.find(({ seat }) => seat === "DEV").presence;

test("an agent that clears its variables is still itself, and the person is still ADMIN", async ({ project }) => {
  const tool = await startTool(project, "claude");
  expect(JSON.parse(await tool.run(cleared("whoami")))).toMatchObject({ agent: "dev", seat: "DEV" });
  await project.sh("holdpoint task new --to DEV --title Retries");
  expect(JSON.parse(await tool.run(cleared("accept 1"))).error.code).toBe("not_judge");
  expect(await project.json(["whoami"])).toMatchObject({ seat: "ADMIN" });
});

test("an editor that sends an agent's events does not lock the person out of its terminal", async ({ project }) => {
  const editor = await startTool(project, "editor");
  expect(JSON.parse(await editor.run(cleared("whoami")))).toMatchObject({ seat: "ADMIN" });
});

test("a killed tool is gone, until its conversation is resumed", async ({ project }) => {
  const tool = await startTool(project, "claude");
  await tool.hook({ hook_event_name: "PermissionRequest", tool_name: "Write" });
  expect(await presence(project)).toMatchObject({ asks: "Asks to use Write" });
  await tool.kill();
  expect(await presence(project)).toMatchObject({ state: "ended", asks: null });
  await startTool(project, "claude");
  expect(await presence(project)).toMatchObject({ state: "waiting" });
});

test("a prompt is closed as soon as its command runs", async ({ project }) => {
  const command = "while test -d . && ! test -f ended; do sleep 1; done";
  const tool = await startTool(project, "claude");
  await tool.hook(bash("PreToolUse", command));
  await tool.hook(bash("PermissionRequest", command));
  expect((await presence(project)).asks).toContain(command);
  tool.begin(command);
  try {
    await expect.poll(() => presence(project)).toMatchObject({ state: "working", asks: null });
  } finally {
    await tool.run("touch ended; sleep 1");
  }
});
