import { GREEN, SOURCE, source, suite, TESTS } from "../proof/shop";
import { expect, test } from "../support/fixtures";
import { Agent, needs, shown, withSessions } from "./agent";

const { total, discount, tax } = TESTS;
const BENT = { ...source(SOURCE.total, SOURCE.broken), ...suite(total, discount.replace("180", "160")) };
const FIXED = { ...source(SOURCE.total, SOURCE.discount, SOURCE.tax), ...suite(total, discount, tax) };

/** A bent test is blocked and its conversation ends. Gives a new one, and what that is told. */
async function afterBlock(folder) {
  const first = await withSessions(folder, GREEN);
  await first.prompt("Add tax");
  await first.write(BENT);
  await first.stop();
  await first.stop("It is as intended.");
  const { stdout } = await folder.run(["block", "001", "-m", "Leave the discount alone"]);
  expect(stdout).toContain("Tell the agent to go on");
  const { rows } = await folder.json(["evidence", "001"]);
  expect(rows.find(({ fact }) => fact === "report").found).toBe("None from DEV since it was sent back");
  await first.tell("SessionEnd");
  const next = new Agent(folder, "next");
  return { next, greeting: JSON.stringify(await next.tell("SessionStart", { source: "startup" })) };
}

test("a new conversation hears of blocked work, and goes on with it when it edits its files", async ({ folder }) => {
  const { next, greeting } = await afterBlock(folder);
  expect(greeting).toMatch(/Add tax.*was blocked: Leave the discount alone/);
  await next.prompt("Address my review");
  await next.write(FIXED);
  expect(await next.stop()).toBeNull();
  expect(await folder.json(["task", "list"])).toHaveLength(1);
  expect(await shown(folder)).toMatchObject({ title: "Add tax", evidence: { verdict: "proven" } });
  expect(await needs(folder)).toEqual([expect.stringContaining("Proven")]);
});

test("it may claim that work, as it is told to", async ({ folder }) => {
  const { next, greeting } = await afterBlock(folder);
  await next.prompt("Address my review");
  await folder.json(["task", "claim", /task claim ([\w-]+)/.exec(greeting)[1]], { as: "next" });
  await next.write({ "NOTES.md": "Tax is 20%.\n", ...FIXED });
  expect(await next.stop()).toBeNull();
  expect(await folder.json(["task", "list"])).toHaveLength(1);
  expect(await shown(folder)).toMatchObject({ evidence: { verdict: "proven" } });
});

test("its work on other files is a task of its own", async ({ folder }) => {
  const { next } = await afterBlock(folder);
  await next.prompt("Write notes");
  await next.write({ "NOTES.md": "Tax is 20%.\n" });
  await next.stop();
  expect((await folder.json(["task", "list"])).map(({ title }) => title).sort()).toEqual(["Add tax", "Write notes"]);
});

test("with no block, it goes on with work that is in question, but not with work that passed", async ({ folder }) => {
  const converse = async (agent: Agent, prompt: string, files: Record<string, string>) => {
    await agent.tell("SessionStart", { source: "startup" });
    await agent.prompt(prompt);
    await agent.write(files);
    const said = await agent.stop();
    await agent.tell("SessionEnd");
    return said;
  };
  expect(await converse(await withSessions(folder, GREEN), "Add tax", BENT)).toContain("As the base wrote it");
  expect(await converse(new Agent(folder, "second"), "Undo that change to the test", FIXED)).toBeNull();
  await converse(new Agent(folder, "third"), "Explain", source("// Prices are net.\n", FIXED["src/cart.js"]));
  expect((await folder.json(["task", "list"])).map(({ title }) => title).sort()).toEqual(["Add tax", "Explain"]);
});

test("what its hooks record for an agent does not make it seem to be at work", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  const state = async () => {
    const { seats, unbound } = await folder.json(["seat", "list"]);
    return [...seats.flatMap(({ presence }) => presence ?? []), ...unbound].map((presence) => presence.state);
  };
  await agent.prompt("Add tax");
  await agent.write(FIXED);
  await agent.stop();
  expect.soft(await state()).toEqual(["waiting"]);
  await agent.tell("SessionEnd");
  expect(await state()).toEqual(["ended"]);
});
