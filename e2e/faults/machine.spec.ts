import { expect, test } from "../browser/dashboard";
import { preloading } from "./preload";

const dev = { as: "dev" };
const NEW_TASK = ["task", "new", "--to", "DEV", "--title", "Retry the upload"];

test("a workspace that is deleted and restored while served comes back, and is followed", async ({
  project,
  dashboard,
}) => {
  const { id } = await project.json(NEW_TASK);
  await dashboard.open(project);
  await expect(dashboard.card(id, "inbox")).toBeVisible();

  await project.sh("mkdir ../saved; cp -a fcop .holdpoint ../saved; rm -rf fcop .holdpoint");
  await expect(dashboard.cards("inbox")).toHaveCount(0);
  expect(await project.refusal(NEW_TASK)).toMatchObject({ code: "no_workspace" });
  expect(project.list(".").filter((name) => /^(fcop|\.holdpoint)$/.test(name))).toEqual([]);

  await project.sh("cp -a ../saved/. .");
  await expect(dashboard.card(id, "inbox")).toBeVisible();
  await project.json(["task", "claim", id], dev);
  await expect(dashboard.card(id, "active")).toBeVisible();
  expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
});

test("without git, work goes on, its evidence is unknown, and no gate opens", async ({ project }) => {
  const env = { PATH: `${project.base}/bin` };
  const { id } = await project.json(NEW_TASK, { env });
  await project.json(["task", "claim", id], { ...dev, env });
  const hash = await project.commit({ "upload.js": "retry();\n" });
  const { evidence } = await project.json(["report", id, "-m", "Done", "--commit", hash], { ...dev, env });
  expect(evidence.rows).toContainEqual(
    expect.objectContaining({
      fact: "commit",
      state: "unknown",
      found: expect.stringContaining("git is not installed"),
    }),
  );
  expect(await project.refusal(["accept", id], { env })).toMatchObject({ code: "evidence_incomplete" });
  expect(await project.json(["evidence", id])).toMatchObject({ complete: true });
});

for (const fcop of [3, 4] as const) {
  test.describe(`FCoP ${fcop}`, () => {
    test.use({ fcop });

    test("after the clock is set back, what was said last still counts, and doctor tells", async ({ project }) => {
      const env = preloading("clock-back.cjs");
      const { id } = await project.json([...NEW_TASK, "--no-commit", "--no-checks"]);
      await project.json(["task", "claim", id], dev);
      await project.json(["report", id, "-m", "Done"], dev);
      await project.json(["report", id, "-m", "It broke", "--status", "blocked"], { ...dev, env });
      expect(await project.refusal(["accept", id], { env })).toMatchObject({ code: "evidence_incomplete" });

      await project.json(["block", id, "-m", "Mend it"]);
      await project.json(["report", id, "-m", "Mended"], { ...dev, env });
      const { task } = await project.json(["accept", id], { env });
      expect(task).toMatchObject({ stage: "done", acceptance: "accepted", claim: null });
      expect((await project.json(["doctor"], { env })).findings).toMatchObject([{ code: "clock_behind" }]);
    });
  });
}
