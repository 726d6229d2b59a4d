import { GREEN, SOURCE, source, suite, TESTS } from "../proof/shop";
import { expect, test } from "../support/fixtures";
import { needs, withSessions } from "./agent";

const BENT = { ...source(SOURCE.total, SOURCE.broken), ...suite(TESTS.total, TESTS.discount.replace("180", "160")) };

async function turn(agent, prompt, files = { [`${prompt}.md`]: "Notes\n" }) {
  await agent.prompt(prompt);
  await agent.write(files);
  if (await agent.stop()) await agent.stop("It is as intended.");
}

async function retired(folder) {
  return (await folder.json(["task", "list"])).flatMap((task) => (task.retired ? task.title : []));
}

test("work on main is retired at a later turn's end, unless it is doubted, however much follows it", async ({
  folder,
  page,
}) => {
  const agent = await withSessions(folder, GREEN);
  for (const [prompt, files] of [["bent", BENT], ["one"], ["two"]]) {
    await turn(agent, prompt, files);
    await folder.sh("git add -A && git commit -qm Work");
  }
  await turn(agent, "three");
  expect(await retired(folder)).toEqual(["one", "two"]);
  expect(await needs(folder)).toEqual([expect.stringMatching(/bent.*Question/)]);
  expect((await folder.json(["status"])).open.active).toBe(2);
  expect(await folder.json(["task", "show", "2"])).toMatchObject({ acceptance: "unjudged", stage: "active" });

  await page.goto((await folder.serve()).url);
  await expect(page.locator("[data-task]")).toHaveCount(2);
  await page.getByRole("button", { name: "+2 past" }).click();
  await expect(page.locator("[data-task]")).toHaveText([/two/, /one/]);

  await folder.json(["block", "2", "-m", "Not these notes"]);
  expect(await retired(folder)).toEqual(["two"]);
});

test("work that was thrown away is retired only after a day, since it may be in a stash", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await turn(agent, "one");
  await folder.sh("rm one.md");
  await turn(agent, "two");
  expect(await retired(folder)).toEqual([]);

  const ledger = ".holdpoint/ledger.jsonl";
  const lines = folder.read(ledger).split("\n");
  const earlier = `"at":"${new Date(Date.now() - 2 * 86_400_000).toJSON()}"`;
  const moved = lines.map((line) => (line.includes('"task_left"') ? line.replace(/"at":"[^"]+"/, earlier) : line));
  folder.write(ledger, moved.join("\n"));
  await turn(agent, "more");
  expect(await retired(folder)).toEqual(["one"]);
});

test("doubted work that is reverted is not retired, and is a question again when it comes back", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await turn(agent, "bent", BENT);
  await folder.sh("git commit -qm Bent src test && git revert --no-edit HEAD");
  await turn(agent, "one");
  expect(await needs(folder)).toEqual([]);
  await folder.sh("git revert --no-edit HEAD");
  expect(await needs(folder)).toEqual([expect.stringMatching(/bent.*Question/)]);
});

test("a doubted claim on main outlasts `prune`, and snapshots that were away for a while", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await turn(agent, "bent", BENT);
  await agent.tell("SessionEnd");
  await folder.sh(
    "git commit -qam Bent; mv .holdpoint/objects .git/away; holdpoint status; mv .git/away .holdpoint/objects",
  );
  expect(await needs(folder)).toEqual([expect.stringMatching(/bent.*Question/)]);

  await folder.sh("echo 'retention: 1' >> holdpoint.yaml && holdpoint config accept");
  const ledger = ".holdpoint/ledger.jsonl";
  const earlier = (_, at) => `"at":"${new Date(Date.parse(at) - 5 * 86_400_000).toJSON()}"`;
  folder.write(ledger, folder.read(ledger).replace(/"at":"([^"]+)"/g, earlier));
  await folder.sh("find .holdpoint/objects -type f -exec touch -t 200001010000 {} + && holdpoint prune");
  expect(await needs(folder)).toEqual([expect.stringMatching(/bent.*Question/)]);
});

test("a retired task is still known to be on main once its snapshot and the caches are gone", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await turn(agent, "one");
  await folder.sh("git add -A && git commit -qm One");
  await turn(agent, "two");
  await folder.sh('rm -r .holdpoint/objects/* "${XDG_CACHE_HOME:-$HOME/.cache}/holdpoint"');
  const tasks = await folder.json(["task", "list"]);
  expect(tasks.map(({ landing, discarded }) => [landing.state, discarded])).toEqual([
    ["landed", undefined],
    ["not_landed", undefined],
  ]);
});

test("work that was never reported done is retired too, unless a check has found something", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  for (const [prompt, files] of [
    ["bent", BENT],
    ["notes", { "NOTES.md": "Notes\n" }],
  ]) {
    await agent.prompt(prompt);
    await agent.write(files);
    await agent.stop("Shall I go on?");
    await folder.sh("git add -A && git commit -qm Work");
    await folder.run(["check", prompt === "bent" ? "1" : "2"]);
  }
  await turn(agent, "three");
  expect(await retired(folder)).toEqual(["notes"]);
});
