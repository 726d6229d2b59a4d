import fs from "node:fs";
import { Project } from "@/server/store/project";
import { expect, needsSharedData, test } from "../support/fixtures";

const FCOP_3 = [
  "fcop-self",
  "codeflow-flat",
  "bridgeflow-early",
  "codeflowmu-v3",
  "v3-reference",
  "v3-reference-id-reuse",
];

test.describe("real workspaces", () => {
  test.beforeEach(needsSharedData);

  for (const name of FCOP_3) {
    test(`${name} gives its expected results`, async ({ folder }) => {
      const expected = folder.copyShared(`fcop-3/${name}`);
      const project = new Project(folder.root);
      await project.read();
      const { envelopes } = project.workspace;

      const paths = (files) => files.map(({ path }) => path).sort();
      expect(paths(envelopes.values())).toEqual(paths(expected.envelopes));
      for (const want of expected.envelopes) {
        const envelope = envelopes.at(want.path)!;
        const { type, id, archived, sender, recipient } = want;
        expect(envelope, want.path).toMatchObject({
          type,
          id,
          archived,
          sender,
          recipient,
          slot: want.slot ?? null,
          fault: null,
        });
        if (want.stage)
          expect(envelope, want.path).toMatchObject({
            stage: want.stage,
            transitions: { length: want.transitions ?? 0 },
          });
        if (want.decision) expect(envelope, want.path).toMatchObject({ decision: want.decision });
        if (want.task_uncertain) continue;
        const link = envelopes.findLink(envelope);
        expect([link?.id ?? null, link?.task?.path ?? null], want.path).toEqual([want.task, want.task_path]);
      }

      const tasks = await folder.json(["task", "list", "--all"]);
      expect(tasks).toHaveLength(expected.counts.TASK);
      for (const task of tasks) {
        const reports = expected.envelopes.filter((want) => want.type === "REPORT" && want.task_path === task.path);
        expect([...task.reports].sort(), task.path).toEqual(paths(reports));
      }
      expect(fs.existsSync(folder.path(".holdpoint"))).toBe(false);
    });
  }

  test("an old layout is read-only, says so, and gains no file by the refusal", async ({ folder }) => {
    folder.copyShared("fcop-3/fcop-self");
    const refusal = await folder.refusal(["task", "new", "--to", "ME", "--title", "x"]);
    expect(refusal).toMatchObject({ status: 1, code: "read_only", message: expect.stringContaining("old layout") });
    expect(await folder.refusal(["init"])).toMatchObject({ code: "read_only" });
    expect(folder.list(".")).toEqual(["expected.json", "fcop"]);
  });

  test("FCoP 4 opens without its cold copies", async ({ folder }) => {
    folder.copyShared("fcop-4/generated/lifecycle");
    const tasks = await folder.json(["task", "list", "--all"]);
    expect(tasks.map(({ stage }) => stage)).toEqual(["inbox", "inbox", "active", "review", "done", "archive"]);
    expect(tasks.flatMap(({ reports }) => reports)).toHaveLength(6);
    expect(await folder.json(["judgments"])).toHaveLength(9);
    expect(await folder.json(["issue", "list"])).toHaveLength(2);
  });

  test("an interrupted FCoP 4 move shows the task in both folders", async ({ folder }) => {
    folder.copyShared("fcop-4/generated/interrupted");
    const { problems } = await folder.json(["doctor"]);
    expect(problems.map(({ code }) => code)).toEqual(["two_folders", "two_folders"]);
  });

  test("CodeFlowMu's awkward cases keep their cards", async ({ folder }) => {
    folder.copyShared("codeflowmu");
    const tasks = await folder.json(["task", "list"]);
    const numbered = (n) => tasks.filter(({ id }) => id.endsWith(n));
    expect(tasks).toHaveLength(13);
    expect(numbered("002")).toMatchObject([{ stage: "done", acceptance: "unjudged" }]);
    expect(numbered("008")).toMatchObject([{ seat: "PM.TEMP" }]);
    expect(numbered("009")).toMatchObject([
      { recipient: "DEV", problems: [expect.stringContaining("Broken YAML at line")] },
    ]);
    expect(numbered("010").map(({ stage }) => stage)).toEqual(["active", "done"]);
    expect((await folder.json(["evidence", numbered("010")[0].path])).diagnostics).toContain("state_drift");
    expect(await folder.refusal(["evidence", "10"])).toMatchObject({ code: "ambiguous" });
  });
});

test("front matter is never executed, and every broken file is a problem with its cause", async ({ project }) => {
  const run = `require("fs").writeFileSync(${JSON.stringify(project.path("executed"))}, "")`;
  const files = {
    "001": [`---js\n{ a: ${run} }\n---\n`, "not YAML"],
    "002": [`---JavaScript\n{ a: ${run} }\n---\n`, "not YAML"],
    "003": [`---\nsubject: Fix: it\n---\n`, "Broken YAML at line 2"],
    "004": [`---\na: &a [x, x]\nb: [*a, *a]\n---\n`, "anchors"],
    "005": [`---\nsubject: Unclosed\n`, "never closed"],
    "006": ["", "empty"],
    "007": [`---\nevidence:\n  files: [../outside]\n---\n`, "evidence.files.0: must be a path inside the project"],
    "008": ["x".repeat(2_000_001), "larger than the limit of 2 MB"],
  };
  for (const [n, [text]] of Object.entries(files))
    project.write(`fcop/_lifecycle/inbox/TASK-20260101-${n}-PM-to-DEV.md`, text);

  const tasks = await project.json(["task", "list"]);
  expect(tasks).toMatchObject(
    Object.values(files).map(([, cause]) => ({ recipient: "DEV", problems: [expect.stringContaining(cause!)] })),
  );
  expect(await project.refusal(["task", "claim", "1"], { as: "dev" })).toMatchObject({ code: "unreadable" });
  expect((await project.run(["doctor"])).status).toBe(1);
  expect(fs.existsSync(project.path("executed"))).toBe(false);
});

test("a report on a repeated id reaches its own task", async ({ project }) => {
  for (const route of ["PM-to-DEV", "PM-to-DEV-again"])
    project.write(`fcop/_lifecycle/inbox/TASK-20260101-001-${route}.md`, "# Twin\n");
  const name = "TASK-20260101-001-PM-to-DEV-again";
  await project.json(["task", "claim", name], { as: "dev" });
  await project.json(["report", name, "-m", "Done"], { as: "dev" });
  expect(await project.json(["task", "list"])).toMatchObject([
    { reports: [], problems: [expect.stringContaining("is also used by")] },
    { name, reports: { length: 1 } },
  ]);
});
