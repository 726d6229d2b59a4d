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

for (const fcop of [3, 4] as const) {
  test(`random commands on FCoP ${fcop} survive ${KILLS} kills (seed ${SEED})`, async ({ folder: project }) => {
    test.setTimeout(120_000 + KILLS * 10_000);
    await project.setUp({ "holdpoint.yaml": "checks: { tests: { run: exit 0 } }\n" }, fcop);
    const below = seeded(SEED * 10 + fcop);
    const witness = new Witness(project, fcop);
    const counts = { commands: 0, done: 0, refused: 0, killed: 0, finishedByAnother: 0 };
    witness.look();

    while (counts.killed < KILLS) {
      const round = Array.from({ length: 1 + below(MAX_AT_ONCE) }, () => {
        const command = nextCommand(witness.model, below, `c${++counts.commands}`);
        return attempt(project, command, below(6) === 0 ? 0 : 1 + below(command.steps[fcop - 3]));
      });
      const attempts = await Promise.all(round);
      for (const { outcome } of attempts) counts[outcome]++;
      counts.finishedByAnother += account(attempts, witness.look());
    }

    await project.json(["doctor", "--repair"]);
    expect(witness.look()).toEqual([]);
    expect(witness.isSettled).toBe(true);
    await expectAgreement(project, witness);
    if (fcop === 4) expectConformance(project.root);
    const { tasks, reviews } = witness.model;
    console.log(`FCoP ${fcop}:`, JSON.stringify({ seed: SEED, ...counts, tasks: tasks.size, judgments: reviews.size }));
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
  const unexplained = entries.filter((entry) => !isSideEffect(entry));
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
