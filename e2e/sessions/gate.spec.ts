import { GREEN, RED, runCount, SOURCE, source, suite, TESTS } from "../proof/shop";
import { expect, test } from "../support/fixtures";
import { Agent, needs, shown, withSessions } from "./agent";

const { total, discount, tax } = TESTS;
const BROKEN = source(SOURCE.total, SOURCE.broken);

for (const fcop of [3, 4]) {
  test(`FCoP ${fcop}: a false done is sent back, a bent test is asked about, and the fix is proven`, async ({
    folder,
  }) => {
    const agent = await withSessions(folder, GREEN, fcop);
    const objects = await folder.sh("git count-objects");
    await agent.prompt("Add tax to the cart\nUse 20%.");
    await agent.write(source(SOURCE.total, SOURCE.broken, SOURCE.tax));
    expect(await shown(folder)).toMatchObject({
      title: "Add tax to the cart",
      origin: "session",
      sender: "ADMIN",
      seat: "DEV.1",
    });
    expect(await agent.stop()).toMatch(/not done[^]*takes a tenth off[^]*160 == 180/);

    await agent.write(suite(total, discount.replace("180", "160"), tax));
    expect(await agent.stop()).toMatch(/As the base wrote it[^]*Restore/);

    await agent.write({ ...source(SOURCE.total, SOURCE.discount, SOURCE.tax), ...suite(total, discount, tax) });
    expect(await agent.stop("Tax is added.")).toBeNull();
    const task = await shown(folder);
    expect(task).toMatchObject({ claim: { text: "Tax is added." }, evidence: { verdict: "proven" } });
    expect(await needs(folder)).toEqual([]);
    expect((await folder.json(["task", "diff", task.id])).patch).toContain("+exports.tax");
    expect(await folder.sh("git count-objects")).toBe(objects);
    expect((await folder.json(["accept", task.id])).task).toMatchObject({ acceptance: "accepted" });
    await folder.json(["export", task.id, "-o", "../task.zip"]);
  });
}

test("the same failure is sent back twice, and then the person hears of it", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Tidy the cart");
  await agent.sh("sed -i.bak s/0.9/0.8/ src/cart.js && rm src/cart.js.bak");
  expect([await agent.stop(), await agent.stop(), await agent.stop()].map(Boolean)).toEqual([true, true, false]);
  expect(await needs(folder)).toEqual([expect.stringMatching(/Failed.*takes a tenth off/)]);
});

test("the gate waits for a job in the background, but not for a server", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  const stopBeside = (command: string) =>
    agent.tell("Stop", { last_assistant_message: "Done.", background_tasks: [{ status: "running", command }] });
  await agent.prompt("Tidy the cart");
  await agent.write(BROKEN);
  expect(await stopBeside("npm run codegen")).toBeNull();
  expect((await stopBeside("npm run dev")).reason).toContain("takes a tenth off");
});

test("a false done that the agent commits to main still reaches the person", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Tidy the cart");
  await agent.write(BROKEN);
  await agent.sh("git commit -qam Tidy");
  for (let stops = 0; stops < 3; stops++) await agent.stop();
  expect(await needs(folder)).toEqual([expect.stringContaining("Failed")]);
});

test("so does a bent test, and the next prompt is another task", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Tidy the cart");
  await agent.write({ ...BROKEN, ...suite(TESTS.total, TESTS.discount.replace("180", "160")) });
  await agent.sh("git commit -qam Tidy");
  for (let stops = 0; stops < 2; stops++) await agent.stop();
  expect(await needs(folder)).toEqual([expect.stringContaining("Question")]);

  await agent.prompt("Write notes");
  await agent.write({ "NOTES.md": "Notes\n" });
  await agent.stop();
  expect(await folder.json(["task", "list"])).toHaveLength(2);
  expect(await needs(folder)).toEqual([expect.stringContaining("Tidy the cart")]);
  expect(await folder.sh("holdpoint task timeline 1")).not.toMatch(/Write notes|NOTES.md/);
  expect(await folder.sh("holdpoint task timeline 2")).toMatch(/Write notes[^]*NOTES.md/);
});

test("a turn that reads, or ends in a question, runs nothing", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  folder.write("../home/runs", "");
  await agent.prompt("Explain the cart");
  await agent.sh("cat src/cart.js");
  expect(await agent.stop("It adds prices.")).toBeNull();
  expect(await folder.json(["task", "list"])).toEqual([]);
  await agent.prompt("Lower the price");
  await agent.write(BROKEN);
  expect(await agent.stop("Should the test change too?")).toBeNull();
  expect(await shown(folder)).toMatchObject({ title: "Lower the price", evidence: { verdict: "unknown" } });
  expect(runCount(folder)).toBe(0);
});

test("what the person had broken is not blamed on the agent", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  folder.write("src/cart.js", RED["src/cart.js"]);
  await agent.prompt("Add a helper");
  await agent.write({ "src/helper.js": "exports.one = 1;\n" });
  expect(await agent.stop()).toBeNull();
  expect((await shown(folder)).evidence).toMatchObject({
    verdict: "question",
    diagnostics: ["already_failing", "evidence_incomplete"],
  });
});

test("two agents and the person edit one folder, and each change goes to its author", async ({ folder }) => {
  const first = await withSessions(folder, GREEN);
  const second = new Agent(folder, "other");
  await first.prompt("Write a");
  await second.prompt("Write b");
  await first.write({ "src/a.js": "1;\n" });
  await second.sh("node -e \"require('fs').writeFileSync('src/b.js', '2;')\"");
  await folder.sh("sleep 0.1; echo 3 > src/mine.js; sleep 0.1");
  for (const agent of [first, second]) expect(await agent.stop()).toBeNull();
  for (const [index, file] of ["src/a.js", "src/b.js"].entries()) {
    const { id, evidence } = await shown(folder, index);
    expect((await folder.json(["task", "commits", id]))[0].files.map(({ path }) => path)).toEqual([file]);
    expect(evidence).toMatchObject({
      verdict: "passed",
      notices: [{ text: expect.stringMatching(/unattributed: `src.mine.js`$/) }],
    });
  }
});

test("later prompts go on with the task, until its work is committed or thrown away", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  const turn = async (prompt: string) => {
    await agent.prompt(prompt);
    await agent.write({ [`src/${prompt}.js`]: "1;\n" });
    await agent.stop();
  };
  await turn("one");
  await turn("two");
  await folder.sh("git add src && git commit -qm Both");
  await turn("three");
  await folder.sh("rm src/three.js");
  await turn("four");
  await agent.tell("SessionEnd");
  await turn("five");
  expect((await folder.json(["task", "list"])).map(({ title }) => title)).toEqual(["one", "three", "four"]);
});

test("a check that outlasts the budget lets the agent stop, and leaves unknown", async ({ folder }) => {
  const agent = await withSessions(folder, { "holdpoint.yaml": "checks: { tests: sleep 600 }\ngate: { budget: 4 }\n" });
  await agent.prompt("Add a note");
  await agent.write({ "note.js": "1;\n" });
  expect(await agent.stop()).toBeNull();
  expect((await shown(folder)).evidence).toMatchObject({ verdict: "unknown" });
});

test("the gate serves a written task too", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await folder.sh(
    "holdpoint seat assign DEV dev && holdpoint task new --to DEV --title Tidy && HOLDPOINT_AGENT=dev holdpoint task claim 1",
  );
  await agent.write(BROKEN);
  expect(await agent.stop()).toContain("takes a tenth off");
  expect(await folder.json(["task", "list"])).toMatchObject([{ origin: "written" }]);
});

test("prune removes an old snapshot, and keeps that of a task in hand", async ({ folder }) => {
  const agent = await withSessions(folder, { ...GREEN, "holdpoint.yaml": "checks: { tests: 'true' }\nretention: 1\n" });
  folder.write("src/draft.js", "gone by the turn's end\n");
  await agent.prompt("Add a note");
  await agent.write({ "note.js": "1;\n" });
  await folder.sh("sleep 0.1; rm src/draft.js");
  await agent.stop();
  await folder.sh("find .holdpoint/objects -type f -exec touch -t 200001010000 {} +");
  expect((await folder.json(["prune"])).snapshotObjects).toBeGreaterThan(0);
  expect((await folder.json(["task", "diff", "1"])).patch).toContain("note.js");
});

test("a branch is adopted, and adopted again with its new commits", async ({ folder }) => {
  await withSessions(folder, RED);
  await folder.sh("git switch -qc fix");
  await folder.commit({ "notes.md": "Soon\n" }, "Fix the discount");
  await folder.sh("git switch -q main");
  await folder.commit({ "other.md": "Not the branch's\n" });
  expect(await folder.json(["task", "adopt", "fix"])).toMatchObject({ title: "Fix the discount", origin: "branch" });
  await folder.sh("git switch -q fix");
  await folder.commit(GREEN);
  await folder.sh("git switch -q main; holdpoint task adopt fix; holdpoint check 1");
  expect(await folder.json(["task", "commits", "1"])).toMatchObject([{ owner: "own" }, { owner: "own" }]);
  expect(await folder.json(["evidence", "1"])).toMatchObject({ verdict: "proven" });
  expect((await folder.json(["accept", "1"])).judgment.record).toMatchObject({ own_work: false });
});

test("a secret in a snapshot or in the settings is masked in the diff and in a package", async ({ folder }) => {
  const settings = "checks: { tests: 'DB_PASSWORD=kept-in-settings node --test' }\n";
  const agent = await withSessions(folder, { ...GREEN, "holdpoint.yaml": settings });
  await agent.prompt("Set up the mailer");
  await agent.write({ "mailer.yml": "password: never-committed\n" });
  await agent.stop();
  const { id } = await shown(folder);
  expect((await folder.json(["task", "diff", id])).patch).toContain("+password: [masked]");
  await folder.json(["export", id, "-o", "../task.zip"]);
  const packed = await folder.sh(
    "python3 -m zipfile -e ../task.zip ../task && grep -rhoE 'kept-in-settings|never-committed|DB_PASSWORD=.masked' ../task | sort -u",
  );
  expect(packed.trim()).toBe("DB_PASSWORD=[masked");
});
