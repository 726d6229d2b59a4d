import { once } from "node:events";
import { expect, test } from "@/e2e/support/fixtures";
import { PROGRAM, type Sandbox } from "@/e2e/support/sandbox";
import { inTerminal, withTools } from "./terminal";

async function holderOf(project: Sandbox, wanted: string) {
  const { seats } = await project.json(["seat", "list"]);
  return seats.find(({ seat }) => seat === wanted).holder;
}

/** Launches a program that runs until its input ends. */
async function launched(project: Sandbox) {
  const running = project.start(process.execPath, [PROGRAM, "launch", "OPS", "--", "sh", "-c", "echo up; exec cat"]);
  await once(running.child.stdout, "data");
  return running;
}

test("the tool starts seated as a new agent, and the seat is free when it exits", async ({ project }) => {
  const whoami = async () => JSON.parse(await project.sh("holdpoint launch ops -- holdpoint whoami --json"));
  const [first, second] = [await whoami(), await whoami()];
  expect([first.seat, second.seat]).toEqual(["OPS", "OPS"]);
  expect(first.agent).not.toBe(second.agent);
  expect(await holderOf(project, "OPS")).toBeNull();
  expect((await project.json(["seat", "list"])).unbound).toEqual([]);
});

test("no shell reads the words, and launch exits as the tool did", async ({ project }) => {
  const launch = (...words: string[]) => project.run(["launch", "OPS", "--", ...words]);
  expect((await launch("echo", "$HOME; *", "--json")).stdout).toBe("$HOME; * --json\n");
  expect((await launch("sh", "-c", "exit 7")).status).toBe(7);
  expect((await launch("sh", "-c", "kill -9 $$")).status).toBe(137);
  expect(await launch("no-such-tool")).toMatchObject({ status: 127, stderr: expect.stringContaining("not found") });
  expect(await holderOf(project, "OPS")).toBeNull();
});

for (const [signal, status] of [
  ["SIGTERM", 143],
  ["SIGHUP", 129],
  ["SIGINT", 130],
] as const) {
  test(`${signal} ends the tool and frees the seat`, async ({ project }) => {
    const { child, closed } = await launched(project);
    expect(await holderOf(project, "OPS")).toMatch(/^ops-/);
    child.kill(signal);
    expect((await closed)[0]).toBe(status);
    expect(await holderOf(project, "OPS")).toBeNull();
  });
}

test("after SIGKILL the tool keeps its seat, which is free once the tool has gone too", async ({ project }) => {
  const tool = ["sh", "-c", "echo up; while [ -f busy ]; do sleep 0.1; done"];
  project.write("busy", "");
  const { child } = project.start(process.execPath, [PROGRAM, "launch", "OPS", "--", ...tool]);
  await once(child.stdout, "data");
  expect(await holderOf(project, "OPS")).toMatch(/^ops-/);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(await holderOf(project, "OPS")).toMatch(/^ops-/);
  await project.sh("rm busy");
  await expect.poll(() => holderOf(project, "OPS"), { timeout: 15_000 }).toBeNull();
});

test("Ctrl-C reaches the tool once, and it keeps its terminal and its seat", async ({ project }) => {
  project.write(
    "tool.cjs",
    `let interrupts = 0;
    process.on("SIGINT", () => console.log("interrupted", ++interrupts));
    process.stdin.once("data", () => {
      console.log(require("child_process").execSync("holdpoint whoami --json").toString(), "total", interrupts + ".");
      process.exit(3);
    });
    console.log("terminal " + (process.stdin.isTTY && process.stdout.isTTY));`,
  );
  const terminal = inTerminal(project, "holdpoint launch OPS -- node tool.cjs");
  await terminal.answer("terminal true", "\x03");
  await terminal.answer("interrupted", "\r");
  const { status, screen } = await terminal.ended();
  expect(screen).toMatch(/"seat": "OPS"[^]*total 1\./);
  expect(status).toBe(3);
});

test("a seat that was handed over meanwhile stays with its new holder", async ({ project }) => {
  const { child, closed } = await launched(project);
  await project.json(["seat", "assign", "OPS", "other", "--handover"]);
  child.stdin.end();
  await closed;
  expect(await holderOf(project, "OPS")).toBe("other");
});

test("a held seat, an unknown seat and an agent are refused, and nothing starts", async ({ project }) => {
  const refusal = (seat: string, as?: string) => project.refusal(["launch", seat, "--", "touch", "ran"], { as });
  expect(await refusal("DEV")).toMatchObject({
    code: "seat_held",
    message: expect.stringMatching(/DEV\.2.*seat vacate DEV/),
  });
  expect(await refusal("CHEF")).toMatchObject({ code: "not_found" });
  expect(await refusal("OPS", "dev")).toMatchObject({ code: "not_admin" });
  expect(project.list(".")).not.toContain("ran");
  expect(await holderOf(project, "DEV")).toBe("dev");
});

test("with no command, it starts the one connected tool", async ({ project }) => {
  const env = await withTools(project, { claude: "echo I am claude", codex: "echo I am codex" });
  expect(await project.refusal(["launch", "OPS"], { env })).toMatchObject({ code: "usage" });
  await project.json(["connect", "codex"]);
  expect(await project.sh("holdpoint launch OPS", { env })).toBe("I am codex");
  expect((await project.run(["launch", "OPS", "--", "claude"], { env })).stderr).toContain("holdpoint connect claude");
  await project.json(["connect", "claude"]);
  expect((await project.refusal(["launch", "OPS"], { env })).message).toContain("Several tools");
});
