import fs from "node:fs";
import { expect, test } from "@/e2e/support/fixtures";
import { COMMANDS } from "@/server/commands/table";

const dev = { as: "dev" };
const pm = { as: "pm" };

async function delivered(project) {
  await project.json(["task", "new", "--to", "DEV", "--title", "Add retries", "--file", "src/retry.ts"], pm);
  await project.json(["task", "claim", "1"], dev);
  await project.commit({ "src/retry.ts": "retry" });
  await project.json(["report", "1", "-m", "Done", "--commit", "HEAD"], dev);
}

test("init keeps what exists, can be repeated, and keeps its state out of git", async ({ folder }) => {
  await folder.sh("git init -q && mkdir src");
  folder.write(".gitignore", "node_modules");
  folder.write("holdpoint.yaml", "contract: { untouched: [LICENSE] }\n");
  expect(await folder.json(["init"], { cwd: "src" })).toMatchObject({
    root: folder.root,
    written: ["fcop/fcop.json", ".gitignore"],
  });
  expect(await folder.json(["init"])).toMatchObject({ written: [] });
  expect(await folder.sh("git status --porcelain")).toBe("?? .gitignore\n?? holdpoint.yaml");

  await folder.json(["task", "new", "--to", "dev", "--title", "x"]);
  expect((await folder.json(["task", "show", "1"])).contract).toMatchObject({ commit: true, untouched: ["LICENSE"] });
});

test("init --track leaves the workspace to git", async ({ folder }) => {
  await folder.sh("git init -q && holdpoint init --track");
  expect(await folder.sh("git status --porcelain")).toContain("?? fcop/");
});

test("a task goes from inbox to archive, with claim, stage and acceptance kept apart", async ({ project }) => {
  const now = async () => (await project.json(["task", "list", "--all"]))[0];
  await delivered(project);
  expect(await now()).toMatchObject({ stage: "active", claim: { by: "DEV", text: "Done" }, acceptance: "unjudged" });

  await project.json(["block", "1", "-m", "Add a limit"], pm);
  expect(await now()).toMatchObject({ stage: "active", claim: null, acceptance: "blocked" });
  expect(await project.refusal(["release", "1"], pm)).toMatchObject({ code: "evidence_incomplete" });

  await project.sh("git commit -q --amend -m Limit");
  await project.json(["report", "1", "-m", "Limited", "--commit", "HEAD"], dev);
  expect(await now()).toMatchObject({ claim: { text: "Limited" }, acceptance: "unjudged" });
  await project.json(["release", "1"], pm);
  expect(await now()).toMatchObject({ stage: "review", acceptance: "released" });
  expect(await project.refusal(["report", "1", "-m", "More"], dev)).toMatchObject({ code: "wrong_stage" });

  await project.sh("holdpoint accept 1 && holdpoint task archive 1");
  expect(await now()).toMatchObject({ stage: "archive", acceptance: "accepted" });
  expect(await project.json(["task", "list"])).toEqual([]);
  expect(await project.json(["judgments", "1"])).toMatchObject([
    {
      action: "block",
      decision: "needs_changes",
      judge: "agent",
      by: "PM",
      reason: "Add a limit",
      integrity: "witnessed",
    },
    {
      action: "release",
      decision: "approved",
      record: { rows: expect.arrayContaining([expect.objectContaining({ fact: "commit", state: "met" })]) },
    },
    { action: "accept", judge: "person" },
  ]);
});

test("an unbound agent may read, and nothing else", async ({ project }) => {
  await delivered(project);
  const callers = [
    { as: "stranger" },
    { as: "ADMIN" },
    { env: { GEMINI_CLI: "1" } },
    { env: { CLAUDE_CODE_SESSION_ID: "7f3a" } },
  ];
  for (const caller of callers) {
    expect(await project.json(["whoami"], caller)).toMatchObject({ kind: "unbound", judges: false });
    expect(await project.refusal(["release", "1"], caller)).toMatchObject({ status: 1, code: "unbound" });
  }
  const stranger = { as: "stranger" };
  for (const args of ["task claim 1", "task new --to DEV --title x", "report 1 -m x", "block 1 -m x", "accept 1"]) {
    expect(await project.refusal(args.split(" "), stranger)).toMatchObject({ code: "unbound" });
  }
  expect(await project.refusal(["seat", "assign", "OPS", "stranger"], stranger)).toMatchObject({ code: "not_admin" });
  expect(await project.json(["evidence", "1"], stranger)).toMatchObject({ complete: true });
});

test("no author judges its own work, even from the PM's seat later", async ({ project }) => {
  await delivered(project);
  expect(await project.refusal(["release", "1"], dev)).toMatchObject({ code: "not_judge" });
  await project.json(["seat", "assign", "PM", "dev", "--handover"]);
  expect(await project.refusal(["release", "1"], dev)).toMatchObject({ code: "own_work" });
});

test("ADMIN may do and judge the work, marked so", async ({ project }) => {
  await project.sh(
    "holdpoint task new --to DEV --title Solo --no-commit && holdpoint task claim 1 && holdpoint report 1 -m Done",
  );
  const { judgment, task } = await project.json(["accept", "1"]);
  expect(task.stage).toBe("done");
  expect(judgment.record).toMatchObject({ own_work: true, override: false, claim: { by: "ADMIN", text: "Done" } });
});

test("a block in the inbox stops the claim until it is released", async ({ project }) => {
  await project.sh("holdpoint task new --to DEV --title x");
  expect(await project.refusal(["block", "1"])).toMatchObject({ code: "reason_required" });
  await project.sh("holdpoint block 1 -m 'Not yet'");
  expect(await project.refusal(["task", "claim", "1"], dev)).toMatchObject({ code: "blocked" });
  expect((await project.json(["release", "1"])).task).toMatchObject({ stage: "inbox", acceptance: "unjudged" });
  expect(await project.refusal(["task", "claim", "1"], { as: "qa" })).toMatchObject({ code: "not_recipient" });
  expect(await project.json(["task", "claim", "1"], dev)).toMatchObject({ stage: "active" });
});

test("a seat has one holder, and its tasks stay for the next", async ({ project }) => {
  await project.sh("holdpoint task start Mine", dev);
  expect(await project.refusal(["seat", "assign", "DEV", "next"])).toMatchObject({ code: "seat_held" });
  expect(await project.refusal(["seat", "assign", "OPS", "dev"])).toMatchObject({ code: "already_seated" });
  expect(await project.refusal(["seat", "assign", "ADMIN", "next"])).toMatchObject({ code: "not_found" });
  expect(await project.refusal(["seat", "vacate", "DEV"], pm)).toMatchObject({ code: "not_admin" });
  expect((await project.json(["seat", "vacate"], dev)).unbound).toMatchObject([{ agent: "dev" }]);

  await project.json(["seat", "assign", "DEV", "next"]);
  await project.json(["task", "claim", "1"], { as: "next" });
  expect(await project.json(["whoami"], { as: "next" })).toMatchObject({
    seat: "DEV",
    task: expect.stringMatching(/-001$/),
  });
});

test("a slot dispatches as its role, signs in the body, and does not judge", async ({ project }) => {
  await project.json(["seat", "assign", "PM.TEMP", "deputy"]);
  const task = await project.json(["task", "new", "--to", "OPS", "--title", "Rotate logs"], { as: "deputy" });
  expect(task).toMatchObject({ sender: "PM", actingSeat: "PM.TEMP", name: expect.stringMatching(/-PM-to-OPS$/) });
  expect(await project.refusal(["block", "1", "-m", "x"], { as: "deputy" })).toMatchObject({ code: "not_judge" });
});

test("all worktrees share the main one's workspace", async ({ project }) => {
  await project.sh("git worktree add -q ../side && holdpoint task new --to DEV --title x");
  await project.json(["task", "claim", "1"], { as: "dev", cwd: "../side" });
  expect(await project.json(["-C", "../side", "task", "list"])).toMatchObject([{ stage: "active" }]);
  expect(fs.existsSync(project.path("../side/.holdpoint"))).toBe(false);
});

test("issues are raised, listed and closed", async ({ project }) => {
  const issue = await project.json(["issue", "new", "--title", "测试库: down", "--severity", "high"], dev);
  expect(await project.refusal(["issue", "close", "1"], { as: "qa" })).toMatchObject({ code: "not_judge" });
  await project.json(["issue", "close", "1", "-m", "Back up"], pm);
  expect(await project.json(["issue", "list"])).toEqual([]);
  expect(await project.json(["issue", "list", "--all"])).toMatchObject([
    { id: issue.id, title: "测试库: down", open: false },
  ]);
});

test("wrong usage exits 2, and a refusal 1", async ({ project }) => {
  for (const args of [
    "task new --to DEV",
    "evidnce 1",
    "task new --to DEV --title x --file /etc/passwd",
    "report 1 -m x --commit=--all",
  ]) {
    expect(await project.refusal(args.split(" ")), args).toMatchObject({ status: 2, code: "usage" });
  }
  expect(await project.refusal(["evidence", "9"])).toMatchObject({ status: 1, code: "not_found" });
  expect(await project.refusal(["task", "list"], { cwd: "../home" })).toMatchObject({
    status: 1,
    code: "no_workspace",
  });
});

test("every command's help has an example", async ({ folder }) => {
  const listed = Object.entries(COMMANDS).flatMap(([name, { unlisted }]) => (unlisted ? [] : [name]));
  for (const name of [...listed, "serve", "exec", "hook"]) {
    expect(await folder.sh(`holdpoint ${name} --help`), name).toMatch(
      new RegExp(`--json[^]*Example:\n.*holdpoint ${name}`),
    );
  }
});

test("the help leads with a normal day, names every command, and leaves the rest to each", async ({ folder }) => {
  const help = await folder.sh("holdpoint --help");
  const [daily, rest] = help.split("Every day:")[1].split("The rest");
  expect(daily.match(/(?<=^ {2})\w+/gm)).toEqual(["serve", "prove", "status", "accept", "block", "land"]);
  const names = [...daily.match(/(?<=^ {2})\w+/gm), ...rest.match(/\w+/g)];
  for (const [name, { unlisted }] of Object.entries(COMMANDS))
    if (!unlisted) expect(names).toContain(name.split(" ")[0]);
  expect(help.split("\n").length).toBeLessThan(45);
  expect(await folder.sh("holdpoint land --help")).toMatch(/starts\sover[^]*Example:/);
});

test("an agent's text cannot drive the terminal", async ({ project }) => {
  await project.sh("holdpoint task start Mine", dev);
  await project.hook("dev", { kind: "turn_end", text: "\u001b]0;title\u0007\u001b[2Jall \u0008done" });
  expect(await project.sh("holdpoint task show 1")).toContain("“all done”");
});
