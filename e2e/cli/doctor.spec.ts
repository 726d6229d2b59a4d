import fs from "node:fs";
import { expect, test } from "@/e2e/support/fixtures";

test("a repair sets identical copies aside, and leaves all that needs a decision", async ({ project }) => {
  const { path } = await project.json(["task", "new", "--to", "DEV", "--title", "Cache the graph"]);
  const same = path.replace(/\.md$/, " (laptop's conflicted copy 2026-01-02).md");
  const other = path.replace(/\.md$/, ".sync-conflict-20260102-101500-ABCDEF2.md");
  project.write(same, project.read(path));
  project.write(other, `${project.read(path)}One more wish.\n`);
  const moved = await project.json(["task", "new", "--to", "DEV", "--title", "Drop the index"]);
  const { judgment } = await project.json(["block", moved.id, "-m", "Not yet"]);
  const edited = project.read(judgment.path).replaceAll("Not yet", "Fine");
  project.write(judgment.path, edited);
  fs.renameSync(project.path(moved.path), project.path(moved.path.replace("inbox", "done")));

  const before = await project.run(["doctor"]);
  expect(before.status).toBe(1);
  expect(before.stdout).toContain("4 problems. `holdpoint doctor --repair` can safely put 1 right.");
  expect(await project.refusal(["doctor", "--repair"], { as: "pm" })).toMatchObject({ code: "not_admin" });

  const { repaired, findings } = await project.json(["doctor", "--repair"]);
  expect(repaired).toMatchObject([{ path: same }]);
  expect(findings.map(({ code }) => code).sort()).toEqual(["drift", "judgment_edited", "sync_copy"]);
  const [batch] = project.list(".holdpoint/set-aside");
  expect(project.read(`.holdpoint/set-aside/${batch}/${same}`)).toBe(project.read(path));
  expect(project.read(other)).toContain("One more wish.");
  expect(project.read(judgment.path)).toBe(edited);
  expect((await project.run(["doctor", "--repair"])).stdout).toContain("Nothing was changed. Left 3 problems");
});

test("a repair finishes an interrupted write", async ({ project }) => {
  const NODE_OPTIONS = `--require ${require.resolve("../support/kill-at.cjs")}`;
  for (let step = 1; step < 20 && !project.list(".holdpoint").includes("pending.json"); step++) {
    await project.run(["task", "new", "--to", "DEV", "--title", "Cache the graph"], {
      env: { KILL_AT: String(step), NODE_OPTIONS },
    });
  }
  expect((await project.json(["doctor"])).findings).toMatchObject([{ code: "unfinished_write", repairable: true }]);
  expect(await project.sh("holdpoint doctor --repair")).toMatch(
    /Finished the interrupted write[^]*No problems are left/,
  );
  expect(await project.json(["task", "list"])).toMatchObject([{ title: "Cache the graph" }]);
});
