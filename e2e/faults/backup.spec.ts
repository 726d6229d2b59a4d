import fs from "node:fs";
import { GREEN } from "../proof/shop";
import { shown, withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";

const NEW_TASK = ["task", "new", "--to", "DEV", "--title", "Work", "--no-commit"];
const BY_HAND = "fcop/_lifecycle/inbox/TASK-20260101-009-PM-to-DEV.md";
const PUSH = { kind: "action", action: { kind: "shell", command: "git push --force" } };
const RECORDS =
  "find fcop .holdpoint/ledger.jsonl .holdpoint/output -type f ! -name '.*' ! -name '*.lock' | sort | xargs cksum";

/** An accepted task with its check's output, a report, an issue and an event. */
async function work(project) {
  project.write("holdpoint.yaml", "checks: { tests: { run: echo passed } }\nguard: enforce\n");
  await project.sh(
    "git diff --quiet holdpoint.yaml || { git commit -qm Settings holdpoint.yaml; holdpoint config accept; }",
  );
  const { id } = await project.json(NEW_TASK);
  const steps = ["task claim $ID", "check $ID", "report $ID -m Done", "issue new --title Slow -m Slow"];
  await project.sh(steps.map((step) => `holdpoint ${step}`).join("\n"), { as: "dev", env: { ID: id } });
  await project.json(["accept", id, "-m", "Good"]);
  await project.hook("dev", { kind: "message", text: "before" });
  return id;
}

for (const [line, fcop] of [
  ["git clean -ffdx", 3],
  ["git stash --all", 4],
] as const) {
  test(`after ${line} the guard is on, commands say so, and a repair brings it all back`, async ({
    folder: project,
  }) => {
    await project.setUp(undefined, fcop);
    await project.json(["connect", "claude", "--yes"]);
    await work(project);
    if (fcop === 3) project.write(BY_HAND, "---\nsender: PM\nrecipient: DEV\n---\nBy hand\n");
    const tasks = await project.json(["task", "list"]);
    const [records, hooks] = [await project.sh(RECORDS), project.read(".claude/settings.local.json")];

    await project.sh(line);
    expect((await project.run(["hook", "generic"], { as: "dev", input: JSON.stringify(PUSH) })).stdout).toContain(
      "deny",
    );
    for (const args of [["status"], ["init", "--yes"], NEW_TASK])
      expect((await project.refusal(args)).message).toMatch(/git clean.*doctor --repair/);
    expect(project.read(".claude/settings.local.json")).toBe(hooks);
    expect((await project.run(["doctor"])).status).toBe(1);

    expect((await project.json(["doctor", "--repair"])).problems).toEqual([]);
    expect(await project.sh(RECORDS)).toBe(records);
    expect(await project.json(["task", "list"])).toEqual(tasks);
    expect(await project.sh("cat .holdpoint/activity/*/dev.jsonl")).toContain("before");
  });
}

test("hooks guard and record while the workspace is stashed, and the stash pops cleanly", async ({ project }) => {
  await work(project);
  await project.sh("git stash --all");
  const { stdout } = await project.run(["hook", "generic"], { as: "dev", input: JSON.stringify(PUSH) });
  expect(stdout).toContain("deny");
  await project.hook("dev", { kind: "message", text: "meanwhile" });
  await project.sh("git stash pop");
  expect((await project.json(["doctor", "--repair"])).problems).toEqual([]);
  expect(await project.sh("cat .holdpoint/activity/*/dev.jsonl")).toMatch(/before[^]*meanwhile/);
});

test("a tracked task that git takes back to an earlier stage is restored", async ({ folder: project }) => {
  await project.sh("git init -qb main; holdpoint init --yes --track; holdpoint seat assign DEV dev");
  const { id } = await project.json(NEW_TASK);
  await project.sh("git add -A; git commit -qm Tasks");
  await project.json(["task", "claim", id], { as: "dev" });
  await project.sh("git reset -q --hard; git clean -fdq");
  expect((await project.json(["doctor"])).problems).toMatchObject([{ code: "lost" }]);
  expect((await project.json(["doctor", "--repair"])).problems).toEqual([]);
  expect(await project.json(["task", "list"])).toMatchObject([{ id, stage: "active" }]);
});

test("the ids of deleted files are not used again, even once they are forgotten", async ({ project }) => {
  await work(project);
  const remove = "rm fcop/*/*-001-*.md fcop/_lifecycle/*/*-001-*.md";
  await project.sh(remove);
  expect((await project.json(["doctor"])).findings).toMatchObject([
    { code: "lost", repairable: true },
    { code: "judgment_deleted", repairable: true },
  ]);
  expect((await project.json(["doctor", "--repair"])).problems).toEqual([]);
  await project.sh(`${remove}; holdpoint doctor --forget || true`);
  await work(project);
  expect((await project.sh("find fcop -name '*.md'")).match(/[A-Z]+-\d{8}-\d+/g).map((id) => id.slice(-3))).toEqual(
    Array(4).fill("002"),
  );
});

test("a stray copy that is tidied away is no loss, and does not stand in for its original", async ({ project }) => {
  const { path } = await project.json(["task", "new", "--to", "DEV", "--title", "Cache the graph"]);
  await project.sh(`for mark in .orig '~' .bak; do cp ${path} ${path}$mark; done; holdpoint doctor || true`);
  await project.sh(`rm ${path}.orig ${path}~`);
  expect((await project.run(["doctor"])).stdout).not.toMatch(/Missing/);

  await project.sh(`rm ${path}; holdpoint doctor --repair || true`);
  expect(project.read(path)).toContain("Cache the graph");
});

test("a workspace that was removed on purpose is forgotten", async ({ project }) => {
  await project.json(NEW_TASK);
  await project.sh("rm -r fcop .holdpoint; holdpoint doctor --forget; holdpoint init --yes");
  expect(await project.json(["task", "list"])).toEqual([]);
});

test("a workspace with no backup gains one when it is read, and becomes private when it is written", async ({
  project,
}) => {
  const id = await work(project);
  await project.sh("rm -r .git/holdpoint; chmod -R go+rX fcop .holdpoint; holdpoint status");
  await project.json(NEW_TASK);
  expect(await project.sh("find fcop .holdpoint .git/holdpoint -perm -004")).toBe("");
  await project.sh("rm -r .git/holdpoint; holdpoint status; git clean -fdxq; holdpoint doctor --repair");
  expect(await project.json(["task", "list"])).toContainEqual(expect.objectContaining({ id, acceptance: "accepted" }));
  expect(await project.sh("cat .holdpoint/activity/*/dev.jsonl")).toContain("before");
});

for (const [layout, clone] of Object.entries({
  "a bare repository": "git clone -q --bare . ../x/repo.git; git -C ../x/repo.git worktree add -q ../one main",
  "a bare .git": "git clone -q --bare . ../x/.git; git -C ../x worktree add -q one main",
  "a separate git folder": "mkdir ../x; git clone -q --separate-git-dir ../x/repo . ../x/one",
})) {
  test(`the worktrees of ${layout} share a workspace, with the committed checks`, async ({ folder: project }) => {
    await project.sh("git init -qb main");
    await project.commit({ "holdpoint.yaml": "checks: { tests: { run: exit 1 } }\n" });
    await project.sh(`${clone}; git -C ../x/one worktree add -q ../two`);
    expect((await project.json(["init", "--yes"], { cwd: "../x/one" })).checks).toEqual({ tests: "exit 1" });
    const { id } = await project.json(NEW_TASK, { cwd: "../x/two" });
    expect(await project.json(["task", "list"], { cwd: "../x/one" })).toMatchObject([{ id }]);
  });
}

test("a moved project keeps its tasks' commits", async ({ project }) => {
  const { id } = await project.json(["task", "start", "Work"], { as: "dev" });
  await project.commit({ "a.txt": "a\n" });
  const { rows } = await project.json(["evidence", id]);
  fs.renameSync(project.root, project.path("../moved"));
  expect((await project.json(["evidence", id], { cwd: "../moved" })).rows).toEqual(rows);
});

for (const folder of ["fcop", "fcop/_lifecycle/inbox", ".holdpoint", ".holdpoint/activity"]) {
  test(`nothing is written through a link in place of ${folder}`, async ({ project }) => {
    await project.sh(`mkdir -p ${folder}; mv ${folder} ../outside; ln -s "${project.path("../outside")}" ${folder}`);
    const listing = "find ../outside -type f | sort | xargs -r cksum";
    const before = await project.sh(listing);
    expect((await project.refusal(NEW_TASK)).message).toContain(`${folder} is a link`);
    if (folder.startsWith(".")) await project.run(["hook", "generic"], { as: "dev", input: JSON.stringify(PUSH) });
    expect(await project.sh(listing)).toBe(before);
  });
}

test("an entry of a later release's kind stops every write, and is kept", async ({ project }) => {
  const ledger = ".holdpoint/ledger.jsonl";
  const entry = { ...JSON.parse(project.read(ledger).split("\n")[0]), type: "from_the_future" };
  const text = `${project.read(ledger)}${JSON.stringify(entry)}\n`;
  project.write(ledger, text);
  expect((await project.json(["doctor"])).problems[0].cause).toContain("written by a newer Holdpoint");
  for (const args of [NEW_TASK, ["doctor", "--repair"]]) expect((await project.refusal(args)).code).toBe("read_only");
  expect(project.read(ledger)).toBe(text);
});

test("exec ends with its command, though a grandchild holds the pipes", async ({ project }) => {
  const { stdout } = await project.run(["exec", "--", "sh", "-c", "sleep 600 & echo $!"], { cold: true });
  expect(process.kill(Number(stdout))).toBe(true);
});

test("without git, a deleted issue's id is not used again", async ({ folder: project }) => {
  await project.sh("holdpoint init --yes; holdpoint issue new --title One -m One; rm fcop/issues/ISSUE-*");
  await project.sh("holdpoint issue new --title Two -m Two");
  expect(await project.sh("ls fcop/issues")).toMatch(/^ISSUE-\d{8}-002/);
});

test("a project that was moved before it had a backup keeps its tasks' commits", async ({ project }) => {
  const { id } = await project.json(["task", "start", "Work"], { as: "dev" });
  await project.commit({ "a.txt": "a\n" });
  const { rows } = await project.json(["evidence", id]);
  await project.sh("rm -r .git/holdpoint");
  fs.renameSync(project.root, project.path("../moved"));
  for (const opening of ["first", "second"])
    expect((await project.json(["evidence", id], { cwd: "../moved" })).rows, opening).toEqual(rows);
});

test("a removed worktree is not taken for the place that the project came from", async ({ project }) => {
  await project.sh("git worktree add -q ../side");
  const inSide = { as: "dev", cwd: "../side" };
  const { id } = await project.json(["task", "start", "Work"], inSide);
  await project.sh("cd ../side; echo a > a.txt; git add a.txt; git commit -qm Work");
  await project.json(["report", id, "-m", "Done", "--commit", "HEAD"], inSide);
  await project.sh("git worktree remove ../side; rm -r .git/holdpoint; holdpoint status");
  expect(JSON.parse(project.read(".git/holdpoint/backup/index.json")).roots).toEqual([project.root]);
});

for (const track of ["--track", ""]) {
  test(`a checkout of a commit from before Holdpoint loses nothing, with records ${track ? "committed" : "ignored"}`, async ({
    folder: project,
  }) => {
    await project.sh(`git init -qb main; git commit -qm Old --allow-empty; git tag old
      holdpoint init --yes ${track}; holdpoint seat assign DEV dev; git add -A; git commit -qm Init`);
    await work(project);
    await project.sh("git add -A; git commit -qm Records --allow-empty");
    const push = () => project.run(["hook", "generic"], { as: "dev", input: JSON.stringify(PUSH) });
    // The first one adds a request to the ledger.
    await push();
    const records = await project.sh(RECORDS);

    await project.sh("git checkout -q old");
    expect((await push()).stdout).toContain("deny");
    if (track) expect((await project.refusal(NEW_TASK)).message).toContain("doctor --repair");
    else expect(await project.json(["task", "list"])).toHaveLength(1);

    await project.sh("git checkout -q main");
    expect(await project.sh(RECORDS)).toBe(records);
    expect(await project.json(["task", "list"])).toMatchObject([{ acceptance: "accepted" }]);

    await project.sh("git checkout -q old; holdpoint doctor --repair || true");
    expect(await project.sh(RECORDS)).toBe(records);
  });
}

test("a session's snapshots come back after git clean, though no command ran since its turn", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Add a note");
  await agent.write({ "note.js": "'only in the snapshot';\n" });
  await agent.stop();
  const objects = "find .holdpoint/objects -type f | sort | xargs cksum";
  const before = await folder.sh(objects);
  await folder.sh("git clean -fdxq; holdpoint doctor --repair");
  expect(await folder.sh(objects)).toBe(before);
  expect((await folder.json(["task", "diff", (await shown(folder)).id])).patch).toContain("only in the snapshot");
});

test("another user's repository gives no verdict, and the remedy that is named works", async ({ project }) => {
  const { id } = await project.json(["task", "start", "Work"], { as: "dev" });
  await project.commit({ "a.txt": "a\n" });
  await project.sh(`holdpoint check ${id} || true; holdpoint report ${id} -m Done`, { as: "dev" });
  const { rows } = await project.json(["evidence", id]);
  const foreign = { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }, cold: true };
  const remedy = `git config --global --add safe.directory ${project.root}`;
  for (const args of [["evidence", id], ["doctor"], ["accept", id]]) {
    const { status, stdout, stderr } = await project.run([...args, "--json"], foreign);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(remedy)]);
  }
  expect((await project.json(["evidence", id], foreign)).verdict).toBe("unknown");
  await project.sh(remedy);
  expect((await project.json(["evidence", id], foreign)).rows).toEqual(rows);
});
