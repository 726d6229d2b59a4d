import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "../support/fixtures";
import type { Sandbox } from "../support/sandbox";
import { seeded } from "./commands";
import { preloading } from "./preload";

/** `npm run stress` asks for more. */
const ROUNDS = Number(process.env.STRESS_LANDINGS ?? 3);
const SEED = Number(process.env.STRESS_SEED ?? 1);
const ROUNDS_PER_WORKSPACE = 12;
const METHODS = ["merge", "rebase", "squash"];
/** Two files named *.clash are green alone and red together. Each tree that passes is written down. */
const CHECK = `test "$(ls src | grep -c clash)" -lt 2 && git rev-parse 'HEAD^{tree}' >> ~/passed\n`;
/** A git command to count from, and how many processes follow it at most. The last two are the move itself. */
const KILL_SPANS = [
  ["pack-objects", 40],
  ["update-ref", 10],
  ["--refresh", 3],
] as const;

for (let run = 0; run * ROUNDS_PER_WORKSPACE < ROUNDS; run++) {
  const rounds = Math.min(ROUNDS_PER_WORKSPACE, ROUNDS - run * ROUNDS_PER_WORKSPACE);
  const seed = SEED + run;
  const method = METHODS[seed % METHODS.length];

  test(`${rounds} landings by ${method} are killed and raced (seed ${seed}) @slow`, async ({ folder: project }) => {
    test.setTimeout(60_000 + rounds * 60_000);
    const below = seeded(seed);
    await setUp(project, method);
    const mine = await uncommitted(project);
    const commits: string[] = [];
    const counts = { killed: 0, halfDone: 0, raced: 0 };

    for (let round = 1; round <= rounds; round++) {
      const file = `src/${round}${round % 4 === 1 ? ".clash" : ""}`;
      const passes = round === 1 || round % 4 !== 1;
      await deliver(project, round, file);
      const [from, span] = KILL_SPANS[below(KILL_SPANS.length)];
      const killAt = 1 + below(span);
      const isRaced = below(3) === 0;
      const where = `round ${round}, killed at ${killAt} from ${from}`;
      const [{ status }] = await Promise.all([
        landAndDie(project, round, from, killAt),
        isRaced && project.run(["land", "--all"], { cold: true }),
        below(2) === 0 && pause(below(1500)).then(async () => commits.push(await commitAsPerson(project, `a${round}`))),
      ]);
      await unlocked(project);
      counts.killed += Number(status === null);
      counts.raced += Number(isRaced);
      counts.halfDone += Number(lastLanding(project)?.type === "landing_begun");
      if (below(2) === 0) commits.push(await commitAsPerson(project, `b${round}`));

      const { landing } = await project.json(["task", "show", String(round)]);
      expect(lastLanding(project)?.type, where).not.toBe("landing_begun");
      expect(await uncommitted(project), where).toBe(mine);
      expect(fs.existsSync(project.path(file)), where).toBe(landing.state === "landed");
      if (landing.state !== "landed") await project.run(["land", String(round)]);
      expect(await project.sh(`git ls-tree --name-only main ${file}`), where).toBe(passes ? file : "");
    }

    const moves = (await project.sh("git log -g --format='%H %T %gs' main")).split("\n").map((line) => line.split(" "));
    const landed = moves.filter(([, , by]) => by === "holdpoint:").map(([, tree]) => tree);
    expect(landed).toHaveLength(rounds - Math.floor((rounds - 1) / 4));
    expect(project.read("../home/passed").split("\n")).toEqual(expect.arrayContaining(landed));
    const history = (await project.sh("git rev-list main")).split("\n");
    expect(history).toEqual(expect.arrayContaining(moves.map(([commit]) => commit)));
    expect(project.list("mine")).toEqual(["edited", "staged", ...commits].sort());
    expect(await uncommitted(project)).toBe(mine);
    console.log(`${method}:`, JSON.stringify({ seed, rounds, ...counts, commits: commits.length }));
  });
}

test("a landing killed after it moved the files is undone, if the person then commits @slow", async ({ folder }) => {
  await setUp(folder, "merge");
  const mine = await uncommitted(folder);
  await deliver(folder, 1, "src/1");
  expect((await landAndDie(folder, 1, "--refresh", 2)).status).toBeNull();
  await expect.poll(() => uncommitted(folder)).toContain("A  src/1");
  await commitAsPerson(folder, "next");
  expect((await folder.json(["task", "show", "1"])).landing.state).toBe("not_landed");
  expect(await uncommitted(folder)).toBe(mine);
});

test("a landing does not write over an ignored folder @slow", async ({ folder }) => {
  await setUp(folder, "merge");
  await deliver(folder, 1, "src/data");
  await folder.sh("echo src/data/ >> .git/info/exclude");
  folder.write("src/data/only-copy");
  expect((await folder.run(["land", "1"])).stdout).toContain("in the way: `src/data`");
  expect(folder.list("src/data")).toEqual(["only-copy"]);
});

test("a landing does not put a folder in place of an ignored file @slow", async ({ folder }) => {
  await setUp(folder, "merge");
  await deliver(folder, 1, "src/data/rows");
  await folder.sh("echo /src/data >> .git/info/exclude");
  folder.write("src/data", "only copy\n");
  expect((await folder.run(["land", "1"])).stdout).toContain("in the way: `src/data/rows`");
  expect(folder.read("src/data")).toBe("only copy\n");
});

async function setUp(project: Sandbox, method: string) {
  await project.setUp({
    "holdpoint.yaml": `checks: { tests: sh check.sh }\nproof: "off"\nland: { method: ${method} }\n`,
    "check.sh": CHECK,
    "src/0": "0\n",
    "mine/edited": "1\n",
  });
  await project.sh(`echo 2 > mine/edited; git stash -q -- mine; echo 3 > mine/edited
    echo 4 > mine/staged; git add mine/staged`);
}

async function deliver(project: Sandbox, number: number, file: string) {
  await project.sh(`holdpoint task new --to DEV --title "Work ${number}"
    git worktree add -qb work${number} ../work${number} "$(git rev-list --reverse main | sed -n 2p)"
    cd ../work${number}; export HOLDPOINT_AGENT=dev
    holdpoint task claim ${number}; mkdir -p "$(dirname ${file})"; echo ${number} > ${file}; git add src; git commit -qm "Work ${number}"
    holdpoint check ${number}; holdpoint report ${number} -m Done --commit HEAD
    HOLDPOINT_AGENT=pm holdpoint accept ${number} --allow`);
}

function landAndDie(project: Sandbox, number: number, from: string, killAt: number) {
  const env = preloading("kill-after-start.cjs", { KILL_FROM: from, KILL_AT: String(killAt) });
  return project.run(["land", String(number)], { env, cold: true });
}

/** Git refuses while a landing holds the branch or the index, and the person tries again. */
async function commitAsPerson(project: Sandbox, name: string) {
  project.write(`mine/${name}`);
  await expect(() => project.sh(`git add mine/${name}; git commit -qm ${name} mine/${name}`)).toPass({
    timeout: 60_000,
  });
  return name;
}

function uncommitted(project: Sandbox) {
  return project.sh("git --no-optional-locks status --porcelain -uall src mine; cat mine/edited; git stash list");
}

/** The git processes of a killed landing have ended. */
function unlocked(project: Sandbox) {
  const locks = [".git/refs/heads/main.lock", ".git/index.lock"];
  return expect.poll(() => locks.filter((lock) => fs.existsSync(project.path(lock)))).toEqual([]);
}

function lastLanding(project: Sandbox) {
  const lines = project.read(".holdpoint/ledger.jsonl").trim().split("\n");
  return lines.map((line) => JSON.parse(line)).findLast(({ type }) => type.startsWith("landing"));
}
