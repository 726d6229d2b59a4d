import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { answerFrom } from "@/lib/api/replay-answers";
import { Refusal } from "@/lib/base/refusal";
import { Replay } from "@/lib/history/replay/replay";
import { sessionIn } from "@/server/context/session";
import { testFolder } from "@/server/system/test-folder";
import { runCommand } from "./run";

async function claimedTask() {
  const root = testFolder({ "holdpoint.yaml": "checks: { tests: test -s a.txt }\n" });
  const env = { PATH: process.env.PATH, HOME: root };
  const sh = (line) => execFileSync("sh", ["-c", line], { cwd: root, env, stdio: "pipe" });
  sh("git init -qb main && git config user.name Dev && git config user.email dev@example.com");
  const admin = sessionIn(root, { kind: "admin", channel: "cli" });
  const run = (agent, name, input = {}) =>
    runCommand(
      name,
      input,
      agent ? { ...admin, caller: { kind: "agent", id: agent, tool: null, channel: "cli" } } : admin,
    );
  await run(null, "init");
  sh("git add . && git commit -qm Start && git checkout -qb work");
  await run(null, "seat assign", { seat: "DEV", agent: "dev" });
  await run(null, "task new", { to: "DEV", title: "First", file: ["a.txt"] });
  await run("dev", "task claim", { task: "1" });
  return { run, sh };
}

const GIT = {
  commit: "echo x >> a.txt && git add a.txt && git commit -qm Work",
  amend: "echo y >> a.txt && git add a.txt && git commit -q --amend -m Amended",
  rebase: "git checkout -q main && echo z >> b.txt && git add b.txt && git commit -qm Other && git rebase -q main work",
  reset: "git reset -q --hard main",
};
const COMMANDS = {
  check: ["dev", "check", { task: "1" }],
  report: ["dev", "report", { task: "1", message: "Done", commit: ["HEAD"] }],
  block: [null, "block", { task: "1", message: "No" }],
};
const steps = fc.array(fc.constantFrom(...Object.keys(GIT), ...Object.keys(COMMANDS)), { minLength: 4, maxLength: 4 });
const states = ({ evidence }) => evidence.rows.map(({ fact, state, data }) => [fact, state, data.commit]);

test("replay says what the board said, through amends, rebases and resets", { timeout: 180_000 }, async () => {
  const history = fc.asyncProperty(steps, async (drawn) => {
    const { run, sh } = await claimedTask();
    const seen = [];
    for (const step of ["commit", "check", ...drawn]) {
      if (step in GIT) sh(step === "amend" ? `git diff --quiet main || { ${GIT.amend}; }` : GIT[step]);
      else await run(...COMMANDS[step]).catch((error) => expect(error).toBeInstanceOf(Refusal));
      // A reflog has whole seconds, and these moves write no commit that could tell more.
      await sleep(step === "reset" || step === "rebase" ? 1010 - (Date.now() % 1000) : 10);
      seen.push({ step, at: new Date().toISOString(), live: await run(null, "task show", { task: "1" }) });
    }
    const replay = new Replay(await run(null, "recording", { task: "1" }));
    const replayed = (at) => answerFrom(replay.at(at), "task show", { task: "1" }).result;
    for (const { step, at, live } of seen) {
      // With no commit delivered, only the disk could tell of the files and the check.
      const told = (task) =>
        live.delivered ? states(task) : states(task).filter(([fact]) => !/^(files|check|proof)/.test(fact));
      expect(told(replayed(at)), step).toEqual(told(live));
    }
    expect(replayed(replay.moments.at(-1)).evidence).toEqual(seen.at(-1).live.evidence);
  });
  const examples = [[["report", "amend", "reset", "block"]], [["report", "rebase", "check", "amend"]]];
  await fc.assert(history, { seed: 15, numRuns: 5, examples, endOnFailure: true });
});

test(
  "a task's recording holds its own leases alone, and its report is stored masked",
  { timeout: 60_000 },
  async () => {
    const { run } = await claimedTask();
    await run(null, "seat assign", { seat: "QA", agent: "qa" });
    await run(null, "task new", { to: "QA", title: "Second" });
    await run("qa", "task claim", { task: "2" });
    await run("qa", "lease take", { name: "theirs.txt" });
    await run("dev", "lease take", { name: "ours.txt" });
    const secret = ["hunter", "2x"].join("");
    await run("dev", "report", { task: "1", message: `Set DB_PASS=${secret}` });
    const stored = JSON.stringify(await run(null, "recording", { task: "1" }));
    expect(["ours.txt", "theirs.txt", "Second", secret].filter((text) => stored.includes(text))).toEqual(["ours.txt"]);
  },
);
