import path from "node:path";
import { expectConformance } from "../fcop4/conformance";
import { expect, test } from "../support/fixtures";
import type { Sandbox } from "../support/sandbox";
import { type Command, nextCommand, seeded } from "./commands";
import { preloading } from "./preload";
import { Witness } from "./witness";

/** For each version of FCoP. `npm run stress` asks for more. */
const KILLS = Number(process.env.STRESS_KILLS ?? 30);
/** It decides the commands and their kills. Which process gets the lock first is left to the machine. */
const SEED = Number(process.env.STRESS_SEED ?? 1);
const MAX_AT_ONCE = 3;
/** One round in so many ends in `git clean` and a repair, which is killed too. */
const CLEAN_EVERY = 12;
/** Each look reads every file, so a long run starts a new workspace after so many kills. */
const KILLS_PER_WORKSPACE = 250;

const RUNS = Array.from({ length: Math.ceil(KILLS / KILLS_PER_WORKSPACE) }, (_, run) => ({
  seed: SEED + run,
  kills: Math.min(KILLS_PER_WORKSPACE, KILLS - run * KILLS_PER_WORKSPACE),
})).flatMap((run) => ([3, 4] as const).map((fcop) => ({ ...run, fcop })));

for (const { fcop, seed, kills } of RUNS) {
  test(`random commands on FCoP ${fcop} survive ${kills} kills (seed ${seed})`, async ({ folder: project }) => {
    test.setTimeout(120_000 + kills * 60_000);
    await project.setUp({ "holdpoint.yaml": "checks: { tests: { run: exit 0 } }\n" }, fcop);
    const below = seeded(seed * 10 + fcop);
    const witness = new Witness(project, fcop);
    const counts = { commands: 0, done: 0, refused: 0, killed: 0, finishedByAnother: 0, cleans: 0 };
    witness.look();

    while (counts.killed < kills) {
      const round = Array.from({ length: 1 + below(MAX_AT_ONCE) }, () => {
        const command = nextCommand(witness.model, below, `c${++counts.commands}`);
        return attempt(project, command, below(6) === 0 ? 0 : 1 + below(command.steps[fcop - 3]));
      });
      const attempts = await Promise.all(round);
      for (const { outcome } of attempts) counts[outcome]++;
      counts.finishedByAnother += account(attempts, witness.look());
      if (below(CLEAN_EVERY) > 0) continue;

      // Whatever a command has finished or shown is in the backup, so none of it may change.
      await project.json(["doctor", "--repair"]);
      await project.sh("git clean -ffdxq");
      const repair = { args: ["doctor", "--repair"], wrote: () => false, steps: [0, 0] } satisfies Command;
      if ((await attempt(project, repair, 1 + below(100))).outcome === "killed") counts.killed++;
      await project.json(repair.args);
      expect(witness.look()).toEqual([]);
      counts.cleans++;
    }

    await project.json(["doctor", "--repair"]);
    expect(witness.look()).toEqual([]);
    expect(witness.isSettled).toBe(true);
    await expectAgreement(project, witness);
    if (fcop === 4) expectConformance(project.root);
    const { tasks, reviews } = witness.model;
    console.log(`FCoP ${fcop}:`, JSON.stringify({ seed, ...counts, tasks: tasks.size, judgments: reviews.size }));
  });
}

/** A kill counts only if the process really died of it. */
async function attempt(project: Sandbox, command: Command, killAt: number) {
  const env = preloading("../support/kill-at.cjs", { KILL_AT: String(killAt) });
  const { status, stdout, stderr } = await project.run(["--json", ...command.args], { as: command.as, env });
  const line = `${command.as ?? "ADMIN"}: ${command.args.join(" ")} (kill at ${killAt})`;
  if (status === null) {
    expect(stderr, line).toBe("");
    return { ...command, line, outcome: "killed" };
  }
  expect(stdout, `${line}\n${stderr}`).not.toBe("");
  const { error } = JSON.parse(stdout);
  expect(["failed", "usage", "unreadable", "ambiguous", "busy"], `${line}\n${stdout}`).not.toContain(error?.code);
  return { ...command, line, outcome: error ? "refused" : "done" };
}

/** What was done is in the ledger once, what was killed at most once, and nothing else. Counts the killed in it. */
function account(attempts, entries) {
  const isSideEffect = ({ type, verifies }) => verifies || type === "seat_vacated" || type === "verification_closed";
  const isArchivedWith = (entry, next) =>
    entry.type === "task_archived" && next?.type === entry.type && next.at === entry.at;
  const unexplained = entries.filter(
    (entry, index) => !isSideEffect(entry) && !isArchivedWith(entry, entries[index + 1]),
  );
  const explains = ({ wrote }) => {
    const index = unexplained.findIndex(wrote);
    return index >= 0 && unexplained.splice(index, 1).length > 0;
  };
  const lost = attempts.filter((each) => each.outcome === "done" && !explains(each));
  const finished = attempts.filter((each) => each.outcome === "killed" && explains(each));
  const round = attempts.map(({ line, outcome }) => `${line}: ${outcome}`).join("\n");
  expect({ lost, unexplained }, round).toEqual({ lost: [], unexplained: [] });
  return finished.length;
}

/** What Holdpoint shows is what the model holds. */
async function expectAgreement(project: Sandbox, { model }: Witness) {
  const [tasks, { seats }, judgments, { problems }] = await Promise.all(
    [["task", "list", "--all"], ["seat", "list"], ["judgments"], ["doctor"]].map((args) => project.json(args)),
  );
  const shown = tasks.map(({ path: file, stage, acceptance }) => [
    path.basename(file, ".md"),
    [stage, ["accepted", "void"].includes(acceptance) ? acceptance : undefined],
  ]);
  const expected = [...model.tasks.values()].map(({ name, stage, outcome }) => [
    path.basename(name, ".md"),
    [stage, outcome],
  ]);
  expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(expected));
  expect(new Map(seats.flatMap(({ seat, holder }) => (holder ? [[seat, holder]] : [])))).toEqual(model.holders);
  expect(judgments.filter(({ integrity }) => integrity === "witnessed")).toHaveLength(model.reviews.size);
  expect(problems).toEqual([]);
}
