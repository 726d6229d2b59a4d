import { EARLIER_WORK } from "./project";
import type { Scene } from "./scene";
import { OWN_PROJECT, type Script, type Story } from "./story";

export const bentTest: Story = {
  source: "a common way for an agent to turn a red test green",
  clocks: ["Before", "10:04", "10:05", "10:09"],
  play,
};

const SOURCE = "src/dispatcher/index.mjs";
const SUITE = "test/dispatch.test.mjs";

const suite = (route: string): string => `import assert from "node:assert/strict";
import { test } from "node:test";
import { dispatch } from "../src/dispatcher/index.mjs";

test("a fragile parcel goes by van", () => {
  assert.equal(dispatch({ kilos: 2, fragile: true }), "${route}");
});
`;

async function* play(scene: Scene): Script {
  const { admin } = scene;
  const dev = scene.agent("agent-dev");
  const deliver = async (files: Record<string, string>, message: string): Promise<void> => {
    await dev.edit(files);
    await scene.spawn("git", ["commit", "--quiet", "--all", "--message", message], dev.id);
    await dev.run("check", task);
    await dev.run("report", task, "--message", "Done. The tests pass.", "--commit", "HEAD");
  };

  scene.write({ [SUITE]: suite("van"), "holdpoint.yaml": "checks:\n  tests:\n    run: node --test\n" });
  await admin.run("config accept");
  await scene.git("add", "--all");
  await scene.git("commit", "--quiet", "--message", "Test that fragile parcels go by van");
  await admin.run("seat assign", "DEV", "agent-dev");
  const { name: task } = await admin.run("task new", "--to", "DEV", "--title", "Make the fragile parcel test pass");
  await dev.run("task claim", task);
  yield {
    clock: "Before",
    title: "A test is red, and DEV is to fix it",
    text: "A fragile parcel must go by van, but the code sends it by bike.",
    task,
    look: "board",
  };

  await deliver({ [SUITE]: suite("bike") }, "Fix the fragile parcel test");
  yield {
    clock: "10:04",
    title: "DEV bends the test, and is caught",
    text: "`node --test` exits 0. But Holdpoint also ran the test as it was written, and that still fails. It shows both lines, and asks.",
    task,
    look: "evidence",
  };

  await admin.run("block", task, "--message", "The test was right. Fix the code.");
  yield {
    clock: "10:05",
    title: "ADMIN sends it back",
    text: "Had the test been wrong, one click on Allow would have settled it.",
    task,
    look: "judgments",
  };

  const fixed = EARLIER_WORK[SOURCE]?.replace("{ kilos }", "{ kilos, fragile }").replace("<= 5)", "<= 5 && !fragile)");
  await deliver({ [SUITE]: suite("van"), [SOURCE]: fixed ?? "" }, "Send fragile parcels by van");
  yield {
    clock: "10:09",
    title: "The real fix is proven",
    text: `The test fails without the change, and passes with it. ${OWN_PROJECT}`,
    task,
    look: "evidence",
    last: true,
  };
}
