import fs from "node:fs";
import { expect, test } from "../support/fixtures";
import { preloading } from "./preload";
import { Witness } from "./witness";

const LEDGER = ".holdpoint/ledger.jsonl";
const NEW_TASK = ["task", "new", "--to", "DEV", "--title", "Retry the upload"];

const failing = (code: string, step: number) => ({
  env: preloading("fail-at.cjs", { FAIL_WITH: code, FAIL_AT: String(step) }),
});

for (const fcop of [3, 4] as const) {
  test.describe(`FCoP ${fcop}`, () => {
    test.use({ fcop });

    test("a disk that fills up at any step says whether the command is saved, and is right", async ({ project }) => {
      const witness = new Witness(project, fcop);
      const outcomes = new Set();
      for (let step = 1; !outcomes.has("done"); step++) {
        const before = witness.model.tasks.size;
        const { status, stderr } = await project.run(NEW_TASK, failing("ENOSPC", step));
        const outcome = status === 0 ? "done" : stderr.includes("Do not repeat") ? "saved" : "undone";
        outcomes.add(outcome);
        if (status !== 0) expect(stderr).toMatch(/^refused: The disk is full \(ENOSPC\).* Free some space\./);
        if (outcome === "saved") await project.sh("holdpoint doctor --repair");
        witness.look();
        expect([witness.isSettled, witness.model.tasks.size - before]).toEqual([true, outcome === "undone" ? 0 : 1]);
      }
      expect([...outcomes]).toEqual(["undone", "saved", "done"]);
      expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
    });
  });
}

test("a folder that cannot be written is named, and can still be read", async ({ project }) => {
  await project.json(NEW_TASK);
  const ledger = project.read(LEDGER);
  for (const [code, cause] of [
    ["EROFS", "The file system is read-only"],
    ["EACCES", "Permission was denied"],
  ]) {
    const { message } = await project.refusal(["block", "1", "-m", "Not yet"], failing(code, 1));
    expect(message).toContain(`${cause} (${code}) at ${project.path(".holdpoint")}`);
    expect(await project.json(["task", "list"], failing(code, 1))).toMatchObject([{ acceptance: "unjudged" }]);
  }
  expect(project.read(LEDGER)).toBe(ledger);
});

test("a torn last line of the ledger is named, and swallows no later one", async ({ project }) => {
  fs.appendFileSync(project.path(LEDGER), '{"v":1,"id":"cut');
  expect((await project.json(["doctor"])).problems).toMatchObject([
    { path: LEDGER, cause: expect.stringMatching(/cut off/) },
  ]);
  await project.sh("holdpoint seat assign OPS ops");
  expect(await project.json(["whoami"], { as: "ops" })).toMatchObject({ seat: "OPS" });
  expect((await project.json(["doctor"])).problems).toMatchObject([
    { cause: expect.stringMatching(/^Line \d+ is damaged/) },
  ]);
});

test("a ledger that was saved without its last line break gives no seat twice", async ({ project }) => {
  project.write(LEDGER, project.read(LEDGER).trimEnd());
  expect(await project.refusal(["seat", "assign", "QA", "another"])).toMatchObject({ code: "seat_held" });
  expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
});

test("an activity log that a full disk tore keeps the events before and after", async ({ project }) => {
  const ran = (command: string) => ({ kind: "shell", command, exit: { kind: "code", code: 0 } });
  await project.hook("dev", ran("make before"));
  const input = JSON.stringify(ran("make torn"));
  const torn = await project.run(["hook", "generic"], { as: "dev", input, ...failing("ENOSPC", 1) });
  expect(torn).toMatchObject({ status: 0, stderr: expect.stringContaining("ENOSPC") });
  await project.hook("dev", ran("make after"));
  expect((await project.sh("holdpoint activity")).match(/make \w+/g)).toEqual(["make before", "make after"]);
});
