import fs from "node:fs";
import { parse } from "yaml";
import { expect, test } from "../support/fixtures";
import { JUNIT, play, prepare } from "./cases";

async function check(folder, args: string[] = [], env = {}) {
  const { status, stdout } = await folder.run(["--json", "check", "1", ...args], { as: "dev", env });
  return { status, ...JSON.parse(stdout) };
}

async function rowOf(folder, fact: string) {
  return (await folder.json(["evidence", "1"])).rows.find((row) => row.fact === fact);
}

/** Starts a child that ignores TERM, and leaves its id beside the project. */
const STUBBORN = `(trap '' TERM; exec sleep 600) & echo $! > "$HOME/pid"; wait\n`;

async function isStubbornRunning(folder) {
  const { stdout } = await folder.spawn("ps", ["-o", "stat=", "-p", folder.read("../home/pid").trim()]);
  return /^[^Z]/.test(stdout);
}

test("a time limit ends the whole process tree, and gives unknown", async ({ folder }) => {
  const settings = "checks: { tests: { run: sh test.sh, timeout: 2 } }\n";
  await prepare(folder, { files: { "holdpoint.yaml": settings, "test.sh": STUBBORN } });
  await play(folder, "begin; commit src/retry.ts");
  expect(await check(folder)).toMatchObject({
    status: 1,
    runs: [{ result: "unknown", exit: { kind: "killed" }, why: expect.stringContaining("limit of 2 s") }],
  });
  await expect.poll(() => isStubbornRunning(folder)).toBe(false);
});

test("an interrupted fresh run ends its processes, and gives unknown", async ({ folder }) => {
  await prepare(folder, { files: { "test.sh": STUBBORN } });
  await play(folder, "begin; commit src/retry.ts");
  const { child, closed } = folder.start("holdpoint", ["check", "1", "--fresh"], { as: "dev" });
  await expect.poll(() => folder.list("../home")).toContain("pid");
  child.kill("SIGINT");
  await closed;
  await expect.poll(() => isStubbornRunning(folder)).toBe(false);
  expect(await rowOf(folder, "check:tests")).toMatchObject({ state: "unknown" });
});

test("--fresh runs the set-up and the check on the delivered commit, and leaves nothing in the project", async ({
  folder,
}) => {
  await prepare(folder, {
    files: {
      "holdpoint.yaml": "checks: { tests: sh test.sh }\nsetup: touch installed\n",
      "test.sh": "test -e installed && ! grep -r BUG src && git tag tested && touch output\n",
    },
  });
  await play(folder, "begin; commit src/retry.ts; report --commit HEAD; put src/retry.ts BUG");
  const everything = () => folder.sh("find . -name \\*holdpoint -prune -o -type f -exec cksum {} + | sort");
  const before = await everything();
  expect(await check(folder, ["--fresh"])).toMatchObject({
    status: 0,
    runs: [{ result: "passed", source: "fresh", commit: await folder.sh("git rev-parse HEAD") }],
  });
  expect(await everything()).toBe(before);
});

test("a run on the working files writes no git objects", async ({ folder }) => {
  await prepare(folder);
  await play(folder, "begin; put src/retry.ts; put src/orders.ts changed");
  const before = await folder.sh("git count-objects");
  expect(await check(folder)).toMatchObject({ runs: [{ result: "passed", source: "holdpoint" }] });
  expect(await folder.sh("git count-objects")).toBe(before);
});

test("a set-up that fails gives unknown, and the check does not run", async ({ folder }) => {
  const settings = `checks: { tests: touch "$HOME/ran" }\nsetup: exit 7\n`;
  await prepare(folder, { files: { "holdpoint.yaml": settings } });
  await play(folder, "begin; commit src/retry.ts");
  expect(await check(folder, ["--fresh"])).toMatchObject({ status: 1, runs: [{ result: "unknown" }] });
  expect(fs.existsSync(folder.path("../home/ran"))).toBe(false);
  expect(await rowOf(folder, "check:tests")).toMatchObject({
    state: "unknown",
    found: expect.stringMatching(/set-?up/),
  });
});

const NEEDS_PACKAGE = {
  ".gitignore": "/fcop/\n/.holdpoint/\nnode_modules\n",
  "package.json": '{ "dependencies": { "left-pad": "1" } }',
  "test.sh": `node -e 'require("left-pad")'\n`,
};
const INSTALL = "mkdir node_modules && touch node_modules/left-pad.js";

test("packages or a program that are not installed give unknown, with the remedy", async ({ folder }) => {
  const settings = "checks: { tests: sh test.sh, lint: no-such-linter src }\n";
  await prepare(folder, { files: { ...NEEDS_PACKAGE, "holdpoint.yaml": settings } });
  await play(folder, "begin; commit src/retry.ts");
  const [tests] = (await check(folder, ["tests"])).runs;
  expect(`${tests.result}: ${tests.why}`).toMatch(/^unknown: .*no `node_modules`. Install/);
  await folder.sh(INSTALL);
  const [lint] = (await check(folder, ["lint"])).runs;
  expect(`${lint.result}: ${lint.why}`).toMatch(/^unknown: .*`no-such-linter` is not installed/);
});

test("the set-up supplies packages that are nowhere installed, outside the project", async ({ folder }) => {
  const settings = `checks: { tests: sh test.sh }\nsetup: ${INSTALL}\n`;
  await prepare(folder, { files: { ...NEEDS_PACKAGE, "holdpoint.yaml": settings } });
  await play(folder, "begin; commit src/retry.ts");
  expect(await check(folder)).toMatchObject({ status: 0 });
  expect(folder.list(".")).not.toContain("node_modules");
});

test("an install is skipped while the packages that can be borrowed are those listed", async ({ folder }) => {
  const settings = "checks: { tests: sh test.sh }\nsetup: npm ci\n";
  await prepare(folder, { files: { ...NEEDS_PACKAGE, "holdpoint.yaml": settings } });
  await play(folder, `${INSTALL}; put ../bin/npm 'exit 7'; chmod +x ../bin/npm; begin; commit src/retry.ts`);
  expect(await check(folder, ["--fresh"])).toMatchObject({ status: 0 });
  await play(folder, "put package.json {}");
  expect((await check(folder, ["--fresh"])).runs[0].why).toContain("set-up exited 7");
});

test("a failure gives its status, its counts and the failing tests' names", async ({ folder }) => {
  await prepare(folder, { files: JUNIT });
  await play(folder, "begin; commit test/retry.test.ts BUG");
  const tests = { total: 3, passed: 2, failed: 1, failing: ["test/retry.test.ts"] };
  expect(await check(folder)).toMatchObject({
    status: 1,
    runs: [{ result: "failed", exit: { kind: "code", code: 1 }, tests }],
  });
  expect((await rowOf(folder, "check:tests")).found).toContain("test/retry.test.ts");
});

test("a name that the settings lack is never run as a command", async ({ folder }) => {
  await prepare(folder);
  await play(folder, "begin; commit src/retry.ts");
  expect(await folder.refusal(["check", "1", "true"], { as: "dev" })).toMatchObject({ code: "not_found" });
});

test("init detects a project's checks, shows them, and puts them in new contracts", async ({ folder }) => {
  folder.write("package.json", JSON.stringify({ scripts: { test: "vitest", typecheck: "tsc" } }));
  folder.write("package-lock.json", "{}");
  const shown = await folder.sh("git init -q && holdpoint init --yes");
  for (const command of ["npm test", "npm run typecheck", "npm ci"]) expect(shown).toContain(command);
  expect(parse(folder.read("holdpoint.yaml"))).toMatchObject({
    checks: { tests: { run: "npm test" }, typecheck: { run: "npm run typecheck" } },
    setup: "npm ci",
  });
  await folder.json(["task", "new", "--to", "DEV", "--title", "Add retries"]);
  expect((await folder.json(["task", "show", "1"])).contract.checks).toEqual(["tests", "typecheck"]);
});

test("a pass that needs old build output is unknown, wherever it ran", async ({ folder }) => {
  await prepare(folder, { files: { "test.sh": "grep -q right dist/rate.js\n" } });
  // Two writes in one tick of the kernel's clock would get the same time.
  await play(folder, "echo dist >> .git/info/exclude; begin; put dist/rate.js right; sleep 0.05");
  await play(folder, "commit src/rate.ts wrong");
  await play(folder, `hooked "sh test.sh"; report --commit HEAD`);
  expect(await rowOf(folder, "proof")).toMatchObject({ state: "unknown", diagnostics: ["proof_missing"] });
  const stale = { runs: [{ result: "unknown", why: expect.stringContaining("passes only with `dist`") }] };
  expect(await check(folder)).toMatchObject(stale);
  expect(await check(folder, ["--fresh"])).toMatchObject(stale);
});

test("a seat's checks are those of its task on the board", async ({ folder }) => {
  await prepare(folder);
  await play(folder, "begin; put src/retry.ts; check");
  const state = async () =>
    (await folder.json(["seat", "list"])).seats.find(({ task }) => task).presence.checks[0].state;
  expect(await state()).toBe("passed");
  folder.write("src/retry.ts", "edited with no hook\n");
  expect(await rowOf(folder, "check:tests")).toMatchObject({ diagnostics: ["check_stale"] });
  expect(await state()).toBe("stale");
});

test("a worktree borrows from the main checkout of a separate git folder", async ({ folder }) => {
  await prepare(folder, { files: { "test.sh": "test -e node_modules/left-pad/index.js\n" } });
  await play(
    folder,
    `git init -q --separate-git-dir ../store; echo node_modules >> ../store/info/exclude; put node_modules/left-pad/index.js
    dispatch; git worktree add -qb work ../work; cd ../work; dev task claim 1; commit src/retry.ts; deliver`,
  );
  expect(await rowOf(folder, "check:tests")).toMatchObject({ state: "met" });
});
