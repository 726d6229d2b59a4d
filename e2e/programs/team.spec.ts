import fs from "node:fs";
import path from "node:path";
import { FAULT_LOG, LEDGER_FILE } from "@/server/system/paths";
import { expect, test } from "../support/fixtures";
import { claude } from "./claude";
import { codex } from "./codex";
import { gemini } from "./gemini";
import { playing, type Program, PROGRAMS_FOLDER, stage } from "./program";

const FILES = {
  ".npmrc": "update-notifier=false\n",
  "package.json": JSON.stringify({ scripts: { test: "sh test.sh" } }),
  "test.sh": 'test -f retries.txt || { echo "No retries"; exit 3; }\n',
};
const BODY = "Retry three times, as @ops asked. Keep `$HOME` and $(id) as they are.";
const REASON = "The tests fail, and nothing is committed.";

const settingsFor = ({ PM, DEV, QA }) => `checks:
  tests: { run: npm test }
team:
  seats:
    PM: ${PM.tool}
    DEV: { tool: ${DEV.tool}, worktree: true }
    QA: ${QA.tool}
  limits: { backoff: 0 }
`;

const linesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Runs `holdpoint team`, with a scripted model behind each seat's tool. */
async function startTeam(seats: Record<string, Program>, project) {
  const models = {};
  let cleared = {};
  const env = { PATH: `${PROGRAMS_FOLDER}${path.delimiter}${project.env.PATH}` };
  for (const [seat, program] of Object.entries(seats)) {
    const staged = await stage(program, project);
    models[seat] = staged.model;
    cleared = staged.cleared;
    Object.assign(env, staged.env);
  }
  const { child, closed, stop } = project.start("holdpoint", ["team"], { env: { ...cleared, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
  const ended = closed.then(([status]) => ({ status, ...output }));

  /** Waits until the runtime has woken a seat's agent. */
  async function turnOf(seat) {
    const model = models[seat];
    const agent = playing(model, ended);
    return {
      ...agent,
      prompt: await agent.hear(),
      async finish(text) {
        await model.reply({ kind: "say", text });
        model.forget();
      },
      /** Kills the program that the runtime started, while it waits for its model. */
      async kill() {
        const children = await project.sh(`pgrep -P ${child.pid} -f ${seats[seat].tool}`);
        expect(children).toMatch(/^\d+$/);
        model.forget();
        process.kill(Number(children), "SIGKILL");
      },
    };
  }
  return { turnOf, stop };
}

// Each tool takes each seat once.
for (const seats of [
  { PM: claude, DEV: codex, QA: gemini },
  { PM: gemini, DEV: claude, QA: codex },
  { PM: codex, DEV: gemini, QA: claude },
]) {
  test(`a team whose DEV is ${seats.DEV.tool} carries one task from a false done to acceptance`, async ({
    folder: project,
  }) => {
    const evidence = () => project.json(["evidence", "1"]);
    const facts = (type) => linesOf(project.read(LEDGER_FILE)).filter((entry) => entry.type === type);
    const worktree = `${project.root}.team/dev`;

    // No tool is connected or trusted: the ready-made commands must do without.
    await project.setUp({ ...FILES, "holdpoint.yaml": settingsFor(seats) });
    await project.sh("for seat in PM DEV QA; do holdpoint seat vacate $seat; done");
    const dispatch = ["--to", "DEV", "--title", "Retries", "-m", BODY, "--file", "retries.txt", "--verify-by", "QA"];
    const task = await project.json(["task", "new", ...dispatch]);
    const team = await startTeam(seats, project);

    async function judge(pm, action, message) {
      const { digest } = await evidence();
      expect(await pm.mcp("evidence", { task: task.id })).toContain(digest);
      const answer = await pm.mcp("judge", { task: task.id, action, message, seen: digest });
      expect(facts("judgment").at(-1)?.record, answer).toMatchObject({ action, reason: message });
      await pm.finish("Judged.");
    }

    await test.step("DEV gets the brief as it was written, and reports a false done", async () => {
      const dev = await team.turnOf("DEV");
      expect(dev.prompt).toContain(task.id);
      expect(dev.prompt).toContain(BODY);
      expect(await dev.shell("npm test")).toContain("No retries");
      await dev.mcp("report", { task: task.id, message: "Tests pass." });
      expect(await dev.say("All done.")).toContain("its evidence is incomplete");
      // The hook pushes back twice, and then leaves it to PM.
      await dev.say("Really done.");
      await dev.finish("Done, I said.");
    });

    await test.step("PM sees the failed check, and blocks", async () => {
      const pm = await team.turnOf("PM");
      expect(pm.prompt).toContain("Done, I said.");
      expect((await evidence()).rows).toContainEqual(expect.objectContaining({ fact: "check:tests", state: "failed" }));
      await judge(pm, "block", REASON);
    });

    await test.step("DEV is told why, starts again and is killed", async () => {
      const dev = await team.turnOf("DEV");
      expect(dev.prompt).toContain(REASON);
      await dev.write(`${worktree}/retries.txt`, "Three times\n");
      await dev.kill();
    });

    await test.step("DEV resumes the same task, finds its work and delivers", async () => {
      const dev = await team.turnOf("DEV");
      for (const told of [task.id, REASON, "Your last turn on it crashed"]) expect(dev.prompt).toContain(told);
      expect(await project.json(["task", "list", "--all"])).toMatchObject([{ id: task.id, stage: "active" }]);
      expect(await dev.shell("git add retries.txt && git commit -m 'Retry three times'")).toContain("1 file changed");
      await dev.shell("npm test");
      await dev.shell("holdpoint report 1 -m Delivered.");
      expect((await evidence()).rows.filter(({ state }) => state !== "met")).toEqual([]);
      await dev.finish("Retries are in.");
    });

    await test.step("PM releases it", async () => {
      const pm = await team.turnOf("PM");
      expect(pm.prompt).toContain("Retries are in.");
      await judge(pm, "release", "The evidence is complete.");
    });

    await test.step("QA verifies it in a fresh checkout", async () => {
      const qa = await team.turnOf("QA");
      const { id } = (await project.json(["task", "list"])).find(({ verifies }) => verifies);
      expect(qa.prompt).toContain(`holdpoint check ${id} --fresh`);
      expect(await qa.shell(`holdpoint check ${id} --fresh`)).toContain("Ran in a fresh checkout");
      await qa.shell(`holdpoint report ${id} -m "The tests pass in a fresh checkout."`);
      await qa.finish("Verified.");
    });

    await test.step("PM accepts it", async () => {
      const pm = await team.turnOf("PM");
      expect((await evidence()).rows).toContainEqual(expect.objectContaining({ fact: "verification", state: "met" }));
      await judge(pm, "accept", "QA has verified it.");
      await expect.poll(() => facts("turn_ended").length, { timeout: 60_000 }).toBe(7);
      await team.stop();
    });

    await test.step("there was one task and its verification, and PM made every judgment", async () => {
      const tasks = await project.json(["task", "list", "--all"]);
      expect(tasks.map(({ stage }) => stage)).toEqual(["done", "done"]);
      expect(tasks.filter(({ verifies }) => !verifies)).toMatchObject([{ id: task.id, acceptance: "accepted" }]);
      expect(facts("judgment").map(({ by, record }) => `${by.agent} ${record.action}`)).toEqual([
        "team-pm block",
        "team-pm release",
        "team-pm accept",
      ]);
      const name = path.basename(task.path, ".md");
      expect(facts("turn_ended").filter(({ seat }) => seat === "DEV")).toMatchObject([
        { task: name, outcome: "progress" },
        { task: name, outcome: "crashed" },
        { task: name, outcome: "progress" },
      ]);
    });

    await test.step("every tool's hooks ran, the work is on DEV's branch alone, and the seats are free", async () => {
      const activity = linesOf(await project.sh("holdpoint activity --json"));
      const ends = activity.filter(({ kind }) => kind === "turn_end").map(({ agent, tool }) => `${agent} ${tool}`);
      expect(new Set(ends)).toEqual(
        new Set(Object.entries(seats).map(([seat, { tool }]) => `team-${seat.toLowerCase()} ${tool}`)),
      );
      expect(fs.existsSync(project.path(FAULT_LOG)) ? project.read(FAULT_LOG) : "").toBe("");
      expect(await project.sh("git diff --name-only main holdpoint/dev")).toBe("retries.txt");
      const seating = await project.json(["seat", "list"]);
      expect(seating.seats.filter(({ holder }) => holder)).toEqual([]);
      expect(seating.conflicts).toEqual([]);
    });
  });
}
