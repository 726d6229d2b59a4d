import fs from "node:fs";
import { expect, test } from "../support/fixtures";

const CLAUDE = ".claude/settings.local.json";
const GEMINI = ".gemini/settings.json";
const CONNECT = "holdpoint connect claude --yes; holdpoint connect gemini --yes";

for (const stash of ["git stash --all", "git stash --include-untracked"]) {
  test(`the hooks stay through ${stash}, and it pops cleanly`, async ({ project }) => {
    await project.sh(CONNECT);
    // As when the tool saves a permission, which no command has seen yet.
    project.write(CLAUDE, project.read(CLAUDE).replace("{", '{ "model": "mine",'));
    const hooks = () => [CLAUDE, GEMINI].map((file) => project.read(file));
    const [before, status] = [hooks(), await project.sh("git status --short")];
    await project.sh(stash);
    expect(hooks()).toEqual(before);
    await project.run(["status"]);
    await project.sh("git stash pop");
    expect(await project.sh("git stash list")).toBe("");
    expect([hooks(), await project.sh("git status --short")]).toEqual([before, status]);
  });
}

test("a stash pops cleanly after a repair", async ({ project }) => {
  await project.sh(`${CONNECT}; holdpoint task new --to DEV --title Work`);
  await project.sh("git stash --all; holdpoint doctor --repair; git stash pop");
  expect(await project.json(["task", "list"])).toHaveLength(1);
});

for (const command of ["git clean -fdx", "git clean -fd"]) {
  test(`the hooks are back as an agent's ${command} ends`, async ({ project }) => {
    await project.sh(CONNECT);
    const before = [CLAUDE, GEMINI].map((file) => project.read(file));
    await project.sh(command);
    await project.hook("dev", { kind: "shell", command, exit: { kind: "code", code: 0 } });
    expect([CLAUDE, GEMINI].map((file) => project.read(file))).toEqual(before);
  });
}

test("after git clean, git's next change of the index puts the hooks back, in a linked worktree too", async ({
  project,
}) => {
  await project.sh(`${CONNECT}; git worktree add -q ../side`);
  const files = [CLAUDE, GEMINI, `../side/${GEMINI}`];
  const before = files.map((file) => project.read(file));
  await project.sh("for top in . ../side; do git -C $top clean -fdxq; git -C $top reset -q --hard; done");
  expect(files.map((file) => project.read(file))).toEqual(before);
});

test("committed hooks stay through a checkout of an older commit, and do not bar the way back", async ({ project }) => {
  await project.sh(`git tag old; ${CONNECT}; git add -A; git commit -qm Connect`);
  const before = project.read(GEMINI);
  await project.sh("git checkout -q old");
  expect(project.read(GEMINI)).toBe(before);
  expect(await project.sh("git status --short; git checkout -q main; git status --short")).toBe("");
});

test("disconnect leaves git's hook as it was, and nothing comes back", async ({ project }) => {
  const [hook, own] = [".git/hooks/post-index-change", "#!/bin/sh -eu\necho mine\n"];
  project.write(hook, own);
  await project.sh(`chmod +x ${hook}; ${CONNECT}`);
  expect(await project.sh("git reset -q --hard 2>&1")).toContain("mine");
  await project.sh("holdpoint disconnect claude --yes; holdpoint disconnect gemini --yes; git clean -fdxq");
  await project.hook("dev", { kind: "message", text: "after" });
  expect(project.read(hook)).toBe(own);
  expect([CLAUDE, GEMINI].filter((file) => fs.existsSync(project.path(file)))).toEqual([]);
});
