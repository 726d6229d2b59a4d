import { play } from "../evidence/cases";
import { GREEN, otherSuite, runCount, shop, SOURCE, source } from "../proof/shop";
import { shown, withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";

async function setUp(folder, settings = "") {
  await shop(folder, GREEN);
  await folder.sh(`echo '${settings}' >> holdpoint.yaml`);
  await play(
    folder,
    "admin init --yes; git add -A; git commit -qm Holdpoint; admin seat assign PM pm; admin seat assign DEV dev",
  );
}

/** Task `number` is done on a branch, in a worktree of its own, and accepted. */
async function accepted(folder, number: number, files, { from = "main", terms = "" } = {}) {
  const cwd = `../work${number}`;
  await play(
    folder,
    `dispatch ${terms}; git worktree add -qb work${number} ${cwd} ${from}; cd ${cwd}; dev task claim ${number}`,
  );
  await folder.commit(files, `Work ${number}`, cwd);
  await play(
    folder,
    `cd ${cwd}; dev check ${number}; dev report ${number} -m Done --commit HEAD; pm accept ${number} --allow`,
  );
}

const states = async (folder) =>
  (await folder.json(["task", "list"])).sort((a, b) => a.id.localeCompare(b.id)).map(({ landing }) => landing.state);

async function land(folder, args: string[], env = {}) {
  const { status, stdout } = await folder.run(["--json", "land", ...args], { env });
  return { status, ...JSON.parse(stdout) };
}

for (const method of ["merge", "rebase", "squash"]) {
  test(`${method}: the queue lands, beside the person's edits, and a revert shows`, async ({ folder }) => {
    await setUp(folder, `land: { method: ${method} }`);
    await accepted(folder, 1, { "src/a.js": "1;\n" });
    await accepted(folder, 2, { "src/b.js": "2;\n" });
    await folder.sh("echo 1 > stashed; git stash -qu; echo 2 > staged; git add staged; echo '//' >> src/cart.js");
    const mine = () => folder.sh("git status --porcelain; git stash list");
    const before = await mine();
    expect(await land(folder, ["--all"])).toMatchObject({
      status: 0,
      landings: [{ state: "landed" }, { state: "landed" }],
    });
    expect(folder.list("src")).toEqual(["a.js", "b.js", "cart.js"]);
    expect(await mine()).toBe(before);
    expect(await folder.sh("git rev-list --merges --count main")).toBe(method === "merge" ? "1" : "0");
    expect(await land(folder, ["--all"])).toMatchObject({ status: 0, landings: [] });

    await folder.sh("git rm -q src/a.js; git commit -qm 'Take a back' src/a.js");
    expect(await states(folder)).toEqual(["reverted", "landed"]);
  });
}

test("two that are green alone and red together: main stays, and the author hears of the test and the task", async ({
  folder,
}) => {
  await setUp(folder);
  await accepted(folder, 1, { "src/a.js": "exports.rate = 1;\n" });
  await accepted(
    folder,
    2,
    otherSuite("test/b.test.js", `test("has no a", () => assert.ok(!require("fs").existsSync("src/a.js")));\n`),
  );
  await accepted(folder, 3, { "src/a.js": "exports.rate = 3;\n" });
  await accepted(folder, 4, { "src/d.js": "4;\n" });
  const { status, landings } = await land(folder, ["--all"]);
  expect(status).toBe(1);
  expect(landings[1].reason).toMatch(/TASK-\d+-001[^]*has no a/);
  expect(landings[2].reason).toMatch(/`src.a.js`.*TASK-\d+-001/);
  expect(await states(folder)).toEqual(["landed", "failing", "conflict", "landed"]);
  expect(folder.list("test")).toEqual(["cart.test.js"]);
  expect(await folder.sh("holdpoint task brief 2")).toContain("has no a");

  await play(
    folder,
    `cd ../work3; dev task claim 3 || true; try git merge -q main; commit src/a.js 'exports.rate = 4;' 2>/dev/null || git commit -qam Merge
    dev check 3; dev report 3 -m Again --commit HEAD; pm accept 3`,
  );
  expect(await land(folder, ["3"])).toMatchObject({ status: 0 });
  expect(folder.read("src/a.js")).toContain("4");
});

test("nothing moves for unaccepted work, for an agent, over the person's file, or with another's commit", async ({
  folder,
}) => {
  await setUp(folder);
  const tip = await folder.sh("git rev-parse main");
  await accepted(folder, 1, { "src/a.js": "1;\n" });
  await accepted(folder, 2, { "src/b.js": "2;\n" }, { from: "work1" });
  await play(folder, "dispatch");
  expect(await folder.refusal(["land", "3"])).toMatchObject({ code: "wrong_stage" });
  expect(await folder.refusal(["land", "1"], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect((await land(folder, ["2"])).landings[0].reason).toMatch(/bring along.*Work 1/);
  folder.write("src/a.js", "mine\n");
  expect((await land(folder, ["1"])).landings[0].reason).toMatch(/in the way: `src.a.js`/);
  expect([folder.read("src/a.js"), await folder.sh("git rev-parse main")]).toEqual(["mine\n", tip]);
});

test("content that has passed is not run again, and its worktree is removed only when clean", async ({ folder }) => {
  await setUp(folder);
  await accepted(folder, 1, { "src/a.js": "1;\n" });
  const runs = runCount(folder);
  folder.write("../work1/notes.txt");
  expect(await land(folder, ["1", "--remove"])).toMatchObject({ status: 0, landings: [{ leftovers: null }] });
  expect(runCount(folder)).toBe(runs);
  await folder.sh("rm ../work1/notes.txt");
  expect(await land(folder, ["1", "--remove"])).toMatchObject({ landings: [{ leftovers: { removed: true } }] });
  expect(await folder.sh("git branch --format='%(refname:short)'")).toBe("main");
});

test("a session's work is committed exactly, through the repository's hooks", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  folder.write("src/mine.js");
  await agent.prompt("Add tax");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await agent.stop();
  await folder.sh(
    `holdpoint accept 1; printf '#!/bin/sh\\necho Hooked >> "$1"\\n' > .git/hooks/commit-msg; chmod +x .git/hooks/commit-msg`,
  );
  expect(await land(folder, ["1"])).toMatchObject({ status: 0 });
  expect(await folder.sh("git show --name-only --format=%an%n%B")).toMatch(/^Test\nAdd tax[^]*Hooked\s+src.cart.js$/);
  expect(await folder.sh("git status --porcelain src; git fsck 2>&1 | grep -v dangling || true")).toBe(
    "?? src/mine.js",
  );
  expect((await shown(folder)).landing).toEqual({ state: "landed" });
});

test("the commands name the branch that work lands on", async ({ folder }) => {
  await setUp(folder, "land: { into: release }");
  await folder.sh("git branch release");
  await accepted(folder, 1, { "src/a.js": "1;\n" });
  expect(await folder.sh("holdpoint task show 1")).toContain("not on release");
  await folder.sh("holdpoint land 1");
  expect(await folder.sh("holdpoint task list")).toContain("  on release");
});

test("a squash by hand shows as landed, also once main has moved on", async ({ folder }) => {
  await setUp(folder);
  await accepted(folder, 1, source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  expect(await states(folder)).toEqual(["not_landed"]);
  await folder.sh("git merge -q --squash work1 && git commit -qm Squashed");
  await folder.commit(source(SOURCE.total, SOURCE.discount, SOURCE.tax.replace("1.2", "1.25")));
  expect(await states(folder)).toEqual(["landed"]);
});

test("a commit of the person's during the checks is kept, and a killed landing is finished by the next command", async ({
  folder,
}) => {
  await setUp(folder);
  await accepted(folder, 1, { "src/a.js": "1;\n" });
  await folder.commit({
    "test/race.test.js": `const { execSync } = require("child_process");
    require("node:test")("races", () => execSync("test -e ~/raced || { touch ~/raced; cd ${folder.root}; echo > mine; git add mine; git commit -qm Mine; }"));\n`,
  });
  const hook = `#!/bin/sh\ntest "$1 $PWD" = "prepared ${folder.root}" && test -e ~/raced && test -e ~/pid && git log -1 --format=%s | grep -q Mine && kill -9 $(cat ~/pid) && rm ~/pid\nexit 0\n`;
  folder.write(".git/hooks/reference-transaction", hook);
  await folder.sh("chmod +x .git/hooks/reference-transaction");
  const { child, closed } = folder.start("holdpoint", ["land", "1"]);
  folder.write("../home/pid", String(child.pid));
  expect((await closed)[1]).toBe("SIGKILL");
  await expect.poll(() => folder.list(".git/refs/heads")).not.toContain("main.lock");
  expect(await states(folder)).toEqual(["landed"]);
  expect(await folder.sh("git status --porcelain; git ls-files mine src/a.js")).toBe("mine\nsrc/a.js");
});

test("--pr pushes the branch and opens a pull request with the verdict, and main stays", async ({ folder }) => {
  await setUp(folder);
  await accepted(folder, 1, { "src/a.js": "1;\n" });
  folder.write(
    "../bin/gh",
    `#!/bin/sh\ntest -e ~/signed-in || exit 1\nprintf '%s\\n' "$@" > ~/gh-args\necho https://example.com/pull/7\n`,
  );
  await folder.sh("chmod +x ../bin/gh; git init -q --bare ../origin; git remote add origin ../origin");
  expect(await folder.refusal(["land", "1", "--pr"])).toMatchObject({
    message: expect.stringContaining("gh auth login"),
  });
  folder.write("../home/signed-in");
  expect(await land(folder, ["1", "--pr"])).toMatchObject({
    status: 0,
    landings: [{ pullRequest: "https://example.com/pull/7" }],
  });
  expect(folder.read("../home/gh-args")).toMatch(
    /^pr\ncreate\n--base\nmain\n--head\nwork1\n--title\nAdd retries\n--body\n## Holdpoint: Passed/,
  );
  expect(await folder.sh("git -C ../origin branch")).toBe("work1");
  expect(await states(folder)).toEqual(["not_landed"]);
});
