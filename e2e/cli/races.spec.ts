import { once } from "node:events";
import { expect, test } from "../support/fixtures";

const ROUNDS = 6;
const EIGHT = [1, 2, 3, 4, 5, 6, 7, 8];

test("eight creating at once get eight ids, and eight claiming one task give one winner", async ({ project }) => {
  await project.sh(EIGHT.map((n) => `holdpoint seat assign DEV.${n} dev-${n}`).join("\n"));
  const ids = new Set();
  for (let round = 1; round <= ROUNDS; round++) {
    const created = await Promise.all(
      EIGHT.map((n) =>
        project.json(["task", "new", "--to", n % 2 ? "DEV" : "QA", "--title", `Race ${n}`], { as: `dev-${n}` }),
      ),
    );
    for (const { id } of created) ids.add(id);
    expect(ids.size).toBe(8 * round);

    // Every other round, all eight are one agent.
    const claims = await Promise.all(
      EIGHT.map((n) => project.run(["--json", "task", "claim", created[0].id], { as: round % 2 ? `dev-${n}` : "dev" })),
    );
    const outcomes = claims.map(({ stdout }) => JSON.parse(stdout).error?.code ?? "won");
    expect(outcomes.filter((outcome) => outcome === "won")).toHaveLength(1);
    expect(outcomes.filter((outcome) => outcome === "already_claimed")).toHaveLength(7);
    expect(project.read(`fcop/_lifecycle/active/${created[0].name}.md`).match(/claim_task/g)).toHaveLength(1);
  }
  expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
});

test("the lock is the kernel's: a writer waits for its holder, and a killed holder frees it", async ({ project }) => {
  const hold = `
    const flock = require(${JSON.stringify(require.resolve("koffi"))}).load(null).func("int flock(int, int)");
    console.log(flock(require("fs").openSync(".holdpoint/lock", "a"), 2));
    setInterval(() => {}, 1000);`;
  const holder = project.start(process.execPath, ["-e", hold]);
  await once(holder.child.stdout, "data");

  const writing = project.json(["task", "new", "--to", "DEV", "--title", "Waits"]);
  // The same start-up, twice over, gives the writer every chance to get past the lock.
  await project.sh("holdpoint --version && holdpoint --version");
  expect(project.list("fcop/_lifecycle/inbox")).toEqual([]);
  holder.child.kill("SIGKILL");
  expect(await writing).toMatchObject({ title: "Waits" });
});
