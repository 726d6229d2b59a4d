import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { locate } from "@/server/store/locate";
import { record } from "@/server/tools/record";
import { assess } from "./assess";
import { filesBefore } from "./before";

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "guard-")));
const root = path.join(top, "shop");
const [dev, qa] = ["dev", "qa"].map((name) => path.join(root, ".claude/worktrees", name));
const state = { stamp: "", settings: settingsSchema.parse({}), assignments: [], aliases: [], leases: [] };
const env = { PATH: process.env.PATH, HOME: top };
const sh = (line, cwd = root) => execSync(line, { cwd, env, stdio: "pipe" });

/** Runs a line between the two events that its hooks would send. */
async function run(agent, command, cwd = root, paths = []) {
  await sleep(25);
  const guard = {
    colour: "yellow",
    rule: "project",
    why: "",
    outcome: "allowed",
    paths,
    before: filesBefore(paths, cwd),
  };
  const event = { kind: "shell", id: command, command, cwd };
  await record({ ...event, exit: { kind: "running" }, guard }, agent, locate(root));
  sh(command, cwd);
  await record({ ...event, exit: { kind: "code", code: 0 } }, agent, locate(root));
  await sleep(25);
}

async function verdict(action, cwd = root) {
  const { reading, stale } = await assess({ action, agent: "dev", tool: null, cwd }, locate(cwd), state);
  return reading.colour === "red" ? reading.rule : stale.length > 0 ? "stale" : reading.colour;
}

beforeAll(async () => {
  fs.mkdirSync(path.join(root, "fcop/tasks"), { recursive: true });
  const scripts = { fresh: "npm run wipe && node seed.js", wipe: "prisma migrate reset -f", tidy: "rm -rf notes" };
  fs.writeFileSync(path.join(root, "package.json"), JSON.stringify({ scripts }));
  sh(`git init -q -b main && git config user.name a && git config user.email a@example.com && mkdir src notes dist
    for f in src/user.ts src/own.ts src/both.ts src/after.ts src/clean.ts src/gone.ts Makefile; do echo 1 > $f; done
    printf '.claude\\n.holdpoint\\ndist\\n' > .gitignore && echo 'DROP TABLE a;' > wipe.sql && git add . && git commit -qm a
    git worktree add -q ${dev} && git worktree add -q ${qa} && git worktree add -q ../theirs && git worktree add -q ../idle
    echo 2 > Makefile && git stash -q && rm src/gone.ts && ln -s src link
    for f in src/user.ts src/both.ts Makefile notes/idea.md dist/a.js ../theirs/a.md; do echo 2 > $f; done`);
  await run("dev", "echo 3 >> src/own.ts; echo 3 >> src/both.ts", root, ["src/own.ts", "src/both.ts"]);
  await run("dev", "mkdir made && echo 3 > made/a.ts && echo 3 > src/after.ts");
  sh("echo 4 >> src/after.ts");
  await run("dev", "echo 3 > src/own.ts && echo 3 > new.ts", dev);
  await run("qa", "echo 3 > src/own.ts", qa);
  await run("dev", "git worktree add -q ../mine && echo 3 > ../mine/a.ts");
}, 60_000);
afterAll(() => fs.rmSync(top, { recursive: true }));

const lines = (text) => text.trim().split(/\n\s*/);

test.each(
  lines(`git restore src/user.ts
    git restore src/both.ts
    git restore src/after.ts
    git reset --hard
    git checkout Makefile
    git checkout src
    git checkout HEAD -- '*.ts'
    git switch -f main
    git stash
    git stash drop
    git clean -fd notes
    git rm -f src/user.ts
    rm notes/idea.md
    rm link/user.ts
    rm src/*.ts
    mv notes /tmp/notes
    mv src/own.ts src/user.ts
    cp src/own.ts src/user.ts
    : > src/user.ts
    truncate -s 0 src/user.ts
    git show HEAD:src/user.ts > src/user.ts
    find . -name '*.md' -delete
    npm run tidy
    rm -rf .claude/worktrees/qa
    rm -rf .claude/worktrees
    git -C .claude/worktrees/qa reset --hard
    cd .claude/worktrees/qa && git checkout -- .
    (pushd .claude/worktrees/qa; git restore .)
    git --git-dir=.git/worktrees/qa --work-tree=.claude/worktrees/qa reset --hard
    GIT_WORK_TREE=.claude/worktrees/qa git checkout -- src/own.ts
    git worktree remove --force qa
    git worktree remove -f ../theirs`),
)("%s loses someone else's work", async (command) => {
  expect(await verdict({ kind: "shell", command })).toBe("others_work");
});

test.each(
  lines(`git restore src/own.ts src/clean.ts src/gone.ts
    git checkout main
    git clean -fd src made
    git restore notes
    git stash push src/own.ts
    rm -rf made dist
    rm src/clean.ts
    mv src/user.ts src/renamed.ts
    echo x >> src/user.ts
    echo x > src/own.ts
    sort src/user.ts > /tmp/sorted && mv /tmp/sorted src/user.ts
    find . -name '*.orig' -o -name '*.rej' -delete
    find . -type d -empty -delete
    git -C .claude/worktrees/dev reset --hard
    git worktree remove --force .claude/worktrees/dev
    git worktree remove --force ../idle
    cd ../mine && echo x > b.ts && git clean -fd`),
)("%s loses only the agent's own", async (command) => {
  expect(await verdict({ kind: "shell", command })).toBe("yellow");
});

test.each(["git reset --hard && git clean -fd", "git stash -u"])(
  "in its own worktree, an agent may %s",
  async (command) => {
    expect(await verdict({ kind: "shell", command }, dev)).toBe("yellow");
  },
);

test.each([
  [dev, path.join(dev, "a.ts"), "yellow"],
  [dev, path.join(root, "a.ts"), "outside"],
  [dev, path.join(qa, "a.ts"), "outside"],
  [root, path.join(qa, "a.ts"), "outside"],
  [root, path.join(top, "theirs/b.ts"), "outside"],
  [root, path.join(top, "mine/b.ts"), "yellow"],
])("an edit tool and a shell get the same answer (%#)", async (cwd, file, expected) => {
  expect(await verdict({ kind: "edit", writes: [{ path: file, how: "replace" }] }, cwd)).toBe(expected);
  expect(await verdict({ kind: "shell", command: `echo x > ${file}` }, cwd)).toBe(expected);
});

test("an edit tool replaces the user's work only once it has read it", async () => {
  const write = { kind: "edit", writes: [{ path: "notes/idea.md", how: "replace" }] };
  expect(await verdict(write)).toBe("stale");
  await record({ kind: "read", path: "notes/idea.md" }, "dev", locate(root));
  expect(await verdict(write)).toBe("yellow");
});

test.each(["npm run fresh", "cd src && yarn fresh", "psql -f wipe.sql", "sqlite3 a.db < wipe.sql"])(
  "%s wipes a database",
  async (command) => {
    expect(await verdict({ kind: "shell", command })).toBe("database");
  },
);
