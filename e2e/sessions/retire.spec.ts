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

test("work that was thrown away is retired only after a week, since it may be in a stash", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await turn(agent, "one");
  await folder.sh("rm one.md");
  await turn(agent, "two");
  expect(await retired(folder)).toEqual([]);

  const ledger = ".holdpoint/ledger.jsonl";
  const lines = folder.read(ledger).split("\n");
  const lastWeek = `"at":"${new Date(Date.now() - 8 * 86_400_000).toJSON()}"`;
  const moved = lines.map((line) => (line.includes('"task_left"') ? line.replace(/"at":"[^"]+"/, lastWeek) : line));
  folder.write(ledger, moved.join("\n"));
  await turn(agent, "more");
  expect(await retired(folder)).toEqual(["one"]);
});
