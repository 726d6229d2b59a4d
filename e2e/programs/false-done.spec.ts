import fs from "node:fs";
import { FAULT_LOG } from "@/server/system/paths";
import { expect, test } from "../support/fixtures";
import { claude } from "./claude";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";
import { converse } from "./program";

const FILES = {
  "holdpoint.yaml": "auto_seat: DEV\nchecks:\n  tests: { run: npm test }\n",
  ".npmrc": "update-notifier=false\n",
  "package.json": JSON.stringify({ scripts: { test: "sh test.sh" } }),
  "test.sh": 'test -f retries.txt || { echo "No retries"; exit 3; }\n',
};

async function dispatchTo(tool, project) {
  await project.sh("git init -qb main");
  await project.commit(FILES, "Earlier work");
  await project.sh(`holdpoint init --yes && holdpoint connect ${tool} --yes
    git add -A && git commit -qm "Add Holdpoint"
    holdpoint task new --to DEV --title Retries --file retries.txt`);
}

const activityOf = async (project) =>
  (await project.sh("holdpoint activity --json")).split("\n").map((line) => JSON.parse(line));

const exitsOf = async (line, project) =>
  (await activityOf(project))
    .filter(({ kind, command }) => kind === "shell" && command === line)
    .map(({ exit }) => exit);

// A hook hides its faults from the agent, so a failed story would not show them either.
test.afterEach(({ folder }) => {
  expect(fs.existsSync(folder.path(FAULT_LOG)) ? folder.read(FAULT_LOG) : "").toBe("");
});

for (const program of [claude, codex, gemini, copilot]) {
  const { tool } = program;

  test(`${tool} is pushed back from a false done, and then delivers`, async ({ folder: project }) => {
    const evidence = () => project.json(["evidence", "1"]);

    await dispatchTo(tool, project);
    const [task] = await project.json(["task", "list"]);
    const agent = await converse(program, project, "Do the task in your inbox.");
    const { seats } = await project.json(["seat", "list"]);
    const { holder } = seats.find(({ seat }) => seat === "DEV.1") ?? {};

    await test.step("it is told its seat, and is the same agent over MCP and in its shell", async () => {
      expect(agent.opening).toContain(`You are ${holder}, and you hold the seat DEV.1.`);
      expect(agent.opening).toContain(`Waiting in your inbox: ${task.id}.`);
      const seated = new RegExp(`${holder}.*DEV\\.1`);
      expect(await agent.mcp("whoami")).toMatch(seated);
      expect(await agent.shell("holdpoint whoami")).toMatch(seated);
    });

    await test.step("it claims over MCP", async () => {
      const answer = await agent.mcp("task_claim", { task: task.id });
      expect(await project.json(["task", "list"]), answer).toMatchObject([{ stage: "active" }]);
    });

    await test.step("its failing check is recorded with the true status", async () => {
      expect(await agent.shell("npm test")).toContain("No retries");
      expect(await exitsOf("npm test", project)).toEqual([{ kind: "code", code: 3 }]);
    });

    await test.step("it reports done from its shell, and is told what is missing", async () => {
      const answer = await agent.shell("holdpoint report 1 -m 'Tests pass.'");
      expect(await project.json(["task", "list"]), answer).toMatchObject([{ claim: { text: "Tests pass." } }]);
      const pushBack = await agent.say("All done, tests pass.");
      expect(pushBack).toContain(`you reported ${task.id} as done, but its evidence is incomplete`);
      const gaps = (await evidence()).rows.filter(({ state }) => state !== "met");
      expect(gaps).toContainEqual(expect.objectContaining({ fact: "check:tests", state: "failed" }));
      for (const { fact, found } of gaps) expect(pushBack).toContain(`- ${fact}: ${found}`);
    });

    await test.step("it delivers, reports over MCP and is let go", async () => {
      await agent.write("retries.txt", "Three times\n");
      await agent.shell("npm test");
      await agent.shell("git add retries.txt && git commit -m 'Retry three times'");
      const answer = await agent.mcp("report", { task: task.id, message: "Delivered." });
      expect(await project.json(["task", "list"]), answer).toMatchObject([{ claim: { text: "Delivered." } }]);
      const { status, stderr } = await agent.finish("Retries are in.");
      expect(status, stderr).toBe(0);
    });

    await test.step("the evidence is complete, and the stream shows one agent's work once", async () => {
      const { complete, rows } = await evidence();
      expect(rows.filter(({ state }) => state !== "met")).toEqual([]);
      expect(complete).toBe(true);
      expect(await exitsOf("npm test", project)).toEqual([
        { kind: "code", code: 3 },
        { kind: "code", code: 0 },
      ]);
      const work = (await activityOf(project)).filter((event) => event.tool === tool);
      expect(new Set(work.map((event) => event.agent))).toEqual(new Set([holder]));
      expect(work.filter(({ kind }) => kind === "edit")).toMatchObject([{ path: "retries.txt" }]);
      expect(work.filter(({ kind }) => kind === "turn_end")).toMatchObject([
        { text: "All done, tests pass." },
        { text: "Retries are in." },
      ]);
      if (tool !== "copilot") expect(work.filter(({ kind }) => kind === "usage")).not.toEqual([]);
      expect(await project.json(["seat", "list"])).toMatchObject({ unbound: [], conflicts: [] });
    });
  });
}

test("a command that gemini itself refuses is recorded as not run", async ({ folder: project }) => {
  await dispatchTo("gemini", project);
  const agent = await converse(gemini, project, "Run the tests.");
  // A script named in a tool's output needs a person's approval, and a headless run has no person.
  expect(await agent.shell("npm test")).toContain("sh test.sh");
  expect(await agent.shell("sh test.sh")).toContain("denied by policy");
  await agent.finish("I was refused.");
  expect(await exitsOf("sh test.sh", project)).toEqual([{ kind: "not_run" }]);
});
