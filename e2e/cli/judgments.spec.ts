import fs from "node:fs";
import { expect, test as base } from "../support/fixtures";

const [pm, dev, qa] = [{ as: "pm" }, { as: "dev" }, { as: "qa" }];

/** Task 1 is delivered and reported, and QA is to verify it. */
const test = base.extend({
  project: async ({ folder }, provide) => {
    await folder.setUp({ "holdpoint.yaml": "checks: { tests: { run: grep -q ok a.txt } }\n" });
    await folder.sh("holdpoint task new --to DEV --title Retries --file a.txt --verify-by QA", pm);
    await folder.sh(
      "holdpoint task claim 1; echo ok > a.txt; git add a.txt; git commit -qm Work; holdpoint check 1; holdpoint report 1 -m Done",
      dev,
    );
    await provide(folder);
  },
});

const standings = async (project) =>
  (await project.json(["task", "list"]))
    .sort((a, b) => a.id.localeCompare(b.id))
    .map(({ stage, acceptance }) => `${stage} ${acceptance}`);
const verify = (project, task = 2) =>
  project.sh(
    `holdpoint task claim ${task}; holdpoint check ${task} --fresh; holdpoint report ${task} -m Confirmed`,
    qa,
  );

test("release sends one verification task, and accepting the original closes both", async ({ project }) => {
  expect(await project.refusal(["accept", "1"], pm)).toMatchObject({ code: "wrong_stage" });
  const { task, verification } = await project.json(["release", "1"], pm);
  expect(verification).toMatchObject({ recipient: "QA", stage: "inbox", verifies: { id: task.id } });
  expect(await project.refusal(["release", "1"], pm)).toMatchObject({ code: "wrong_stage" });
  expect((await project.json(["evidence", "1"])).diagnostics).toEqual(["not_verified", "evidence_incomplete"]);

  await verify(project);
  expect(await standings(project)).toEqual(["review released", "review unjudged"]);
  expect(await project.json(["evidence", "2"])).toMatchObject({
    complete: true,
    rows: [{ fact: "report" }, { fact: "verification" }],
  });
  expect((await project.json(["task", "show", "1"])).checks).toMatchObject({
    sources: ["dev", "qa"],
    checks: [{ author: { source: "holdpoint" }, verifier: { source: "fresh", result: "passed" } }],
  });

  await project.json(["accept", "1"], pm);
  expect(await standings(project)).toEqual(["done accepted", "done accepted"]);
  const timeline = await project.json(["task", "timeline", "1"]);
  expect(timeline.filter(({ kind }) => kind === "report").map(({ seat }) => seat)).toEqual(["DEV", "QA"]);
});

test("a block voids the verification, and the next release sends a new one", async ({ project }) => {
  await project.sh("holdpoint release 1; holdpoint block 1 -m 'One more case'", pm);
  expect(await project.refusal(["task", "claim", "2"], qa)).toMatchObject({ message: expect.stringContaining("void") });
  expect((await project.json(["task", "brief", "1"])).text).toMatch(
    /Pass the check tests[^]*Missing\n\n- report[^]*Blocked by PM: One more case/,
  );
  await project.sh("holdpoint report 1 -m Again", dev);
  await project.sh("holdpoint release 1", pm);
  expect(await standings(project)).toEqual(["review released", "inbox void", "inbox unjudged"]);
});

test("an author cannot verify from another seat, nor a verifier amend", async ({ project }) => {
  await project.sh("holdpoint release 1; holdpoint seat assign QA dev --handover");
  expect(await project.refusal(["task", "claim", "2"], dev)).toMatchObject({ code: "own_work" });
  await project.sh("holdpoint task amend 1 --verify-by PM -m 'QA is away'");
  expect(await standings(project)).toEqual(["review released", "inbox void", "inbox unjudged"]);
  expect(await project.refusal(["task", "amend", "1", "--clear", "verifier", "-m", "x"], pm)).toMatchObject({
    code: "own_work",
  });
});

test("the next task's work raises no alarm about a released one", async ({ project }) => {
  await project.sh(
    "holdpoint task amend 1 --untouched db -m 'Leave the schema'; holdpoint release 1; holdpoint check 1 --fresh",
  );
  await project.sh("holdpoint task start Next", dev);
  await project.commit({ "db/schema.sql": "next" });
  project.write("a.txt", "under way");
  expect(await project.json(["evidence", "1"])).toMatchObject({ complete: true, notices: [] });
});

test("a stale digest stops a release, naming the row, but not a block", async ({ project }) => {
  const { digest } = await project.json(["evidence", "1"]);
  await project.sh("holdpoint check 1", dev);
  expect((await project.json(["evidence", "1"])).digest).toBe(digest);
  project.write("a.txt", "edited");
  const refusal = await project.refusal(["release", "1", "--seen", digest, "--override", "-m", "x"], pm);
  expect(refusal).toMatchObject({
    code: "evidence_changed",
    message: expect.stringContaining("Now commit is failed: Not committed: `a.txt`. Look"),
  });
  await project.json(["block", "1", "--seen", digest, "-m", "Commit it"], pm);
});

test("an override needs a reason and stays marked, and acceptance freezes the rows", async ({ project }) => {
  await project.sh("holdpoint release 1", pm);
  expect(await project.refusal(["accept", "1", "--override"], pm)).toMatchObject({ code: "reason_required" });
  await project.json(["accept", "1", "--override", "-m", "QA is away"], pm);
  expect(await standings(project)).toEqual(["done accepted", "inbox void"]);

  await project.sh("git reset -q --hard HEAD~");
  const evidence = await project.json(["evidence", "1"]);
  expect(evidence).toMatchObject({ frozen: true, diagnostics: ["not_verified", "evidence_incomplete"] });
  expect(evidence.notices).toContainEqual({
    code: "changed_since_acceptance",
    text: expect.stringContaining("commit is failed"),
  });
  expect(await project.json(["judgments", "--compare"])).toMatchObject([
    { record: { override: false }, now: { changed: expect.arrayContaining(["commit"]) } },
    { record: { override: true } },
  ]);
});

test("only ADMIN answers an escalation", async ({ project }) => {
  expect((await project.json(["escalate", "1", "-m", "Needs a migration"], pm)).judgment.decision).toBe("needs_human");
  expect(await project.refusal(["release", "1"], pm)).toMatchObject({ code: "escalated" });
  expect((await project.json(["release", "1"])).task.acceptance).toBe("released");
});

test("an edited contract fails until a judge amends it, which leaves the file alone", async ({ project }) => {
  const { path } = await project.json(["task", "show", "1"]);
  const edited = project.read(path).replace("a.txt", "README.md");
  project.write(path, edited);
  expect((await project.json(["evidence", "1"])).diagnostics).toContain("contract_changed");
  expect(await project.refusal(["task", "amend", "1", "-m", "Mine"], dev)).toMatchObject({ code: "not_judge" });

  await project.json(["task", "amend", "1", "--untouched", "docs", "-m", "Keep the docs"], pm);
  expect(await project.json(["task", "show", "1"])).toMatchObject({
    contract: { files: ["a.txt"], untouched: ["docs"] },
    claim: { text: "Done" },
    evidence: { complete: true },
  });
  expect(project.read(path)).toBe(edited);
  expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
});

test("reassign, cancel and reopen leave no dead end", async ({ project }) => {
  await project.sh("holdpoint seat assign OPS ops; holdpoint task reassign 1 --to OPS -m 'A deployment matter'");
  expect(await project.refusal(["report", "1", "-m", "x"], dev)).toMatchObject({ code: "not_recipient" });
  expect(await project.json(["task", "claim", "1"], { as: "ops" })).toMatchObject({ recipient: "OPS" });

  await project.sh("holdpoint task cancel 1 -m 'Not needed'");
  expect(await standings(project)).toEqual(["active void"]);
  expect(await project.json(["whoami"], { as: "ops" })).toMatchObject({ task: null });
  await project.sh("holdpoint task reopen 1 -m 'Needed after all'");
  await project.sh("holdpoint report 1 -m Deployed", { as: "ops" });
  await project.sh("holdpoint release 1");
  await verify(project);
  await project.sh("holdpoint accept 1");

  const { task } = await project.json(["task", "reopen", "1", "-m", "It broke"]);
  expect(task).toMatchObject({ stage: "active", acceptance: "unjudged", claim: null });
  expect(project.read(task.path)).toContain("tool: reopen_task");
  expect((await project.json(["evidence", "1"])).diagnostics).toContain("report_missing");
});

test("a task waits until what it comes after is accepted", async ({ project }) => {
  const { waitsFor } = await project.json(["task", "new", "--to", "DEV", "--title", "Next", "--after", "1"]);
  expect(await project.refusal(["task", "amend", "1", "--after", "2", "-m", "x"])).toMatchObject({
    message: expect.stringContaining("wait for itself"),
  });
  await project.sh("holdpoint release 1");
  expect(await project.refusal(["task", "claim", "2"], dev)).toMatchObject({
    code: "waiting",
    message: expect.stringContaining(waitsFor[0].id),
  });
  await project.sh("holdpoint check 1 --fresh; holdpoint accept 1");
  expect(await project.json(["task", "claim", "2"], dev)).toMatchObject({ stage: "active" });
});

test("an edit of the settings waits for ADMIN", async ({ project }) => {
  project.write("holdpoint.yaml", "checks:\n  tests: { run: 'false' }\n");
  expect(await project.run(["check", "1"], dev)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("is waiting"),
  });
  expect(await project.refusal(["config", "accept"], pm)).toMatchObject({ code: "not_admin" });
  await project.sh("holdpoint config accept");
  expect((await project.json(["evidence", "1"])).diagnostics).toContain("check_not_run");

  project.write("holdpoint.yaml", "checks:\n  tests:\n    run: make\n    timeout: soon\n");
  expect(await project.refusal(["config", "accept"])).toMatchObject({
    message: expect.stringContaining("holdpoint.yaml, line 4: checks.tests.timeout"),
  });
});

test("tampering with judgments shows, and changes no decision", async ({ project }) => {
  const codes = async () => (await project.json(["doctor"])).problems.map(({ code }) => code);
  const { judgment } = await project.json(["block", "1", "-m", "First"], pm);
  await project.json(["block", "1", "-m", "Second"], pm);
  const text = project.read(judgment.path);

  project.write(
    judgment.path,
    text.replace("\n---\n", "\nhuman_approval: { approver: ADMIN, decision: approve }\n---\n").replaceAll("\n", "\r\n"),
  );
  expect(await codes()).toEqual([]);
  project.write(judgment.path, text.replace("needs_changes", "approved"));
  expect(await codes()).toEqual(["judgment_edited"]);
  fs.rmSync(project.path(judgment.path));
  expect(await codes()).toEqual(["judgment_deleted"]);
  project.write(
    ".holdpoint/ledger.jsonl",
    project.read(".holdpoint/ledger.jsonl").replace(/^.*"reason":"First".*\n/m, ""),
  );
  expect(await codes()).toEqual(["chain_broken"]);
  expect(await standings(project)).toEqual(["active blocked"]);
});

test("an unwitnessed review opens no gate until ADMIN adopts it", async ({ project }) => {
  await project.sh(
    "cp .holdpoint/ledger.jsonl ../ledger; holdpoint block 1 -m Lost; cp ../ledger .holdpoint/ledger.jsonl; rm -r .git/holdpoint",
  );
  const { id } = await project.json(["task", "show", "1"]);
  project.write(
    "fcop/reviews/REVIEW-20990101-001-REVIEW-GATE-on-task.md",
    `---\nreviewer: REVIEW-GATE\ntask_id: ${id}\ndecision: approved\n---\n`,
  );
  expect(await project.json(["judgments"])).toMatchObject([
    { integrity: "unwitnessed" },
    { integrity: "unwitnessed", judge: "automatic" },
  ]);
  expect(await standings(project)).toEqual(["active unjudged"]);

  expect(await project.refusal(["doctor", "--adopt"], pm)).toMatchObject({ code: "not_admin" });
  expect(await project.json(["doctor", "--adopt"])).toMatchObject({ adopted: { length: 1 }, problems: [] });
  expect(await standings(project)).toEqual(["active blocked"]);
});

test("a release that is killed at any step leaves one judgment, one move and one verification task @slow", async ({
  project,
}) => {
  await project.sh("mkdir ../saved; cp -a fcop .holdpoint ../saved");
  const outcomes = new Set();
  for (let step = 1; !outcomes.has("survived"); step++) {
    await project.sh("rm -rf fcop .holdpoint .git/holdpoint; cp -a ../saved/. .");
    const env = { KILL_AT: String(step), NODE_OPTIONS: `--require ${require.resolve("../support/kill-at.cjs")}` };
    const { status } = await project.run(["release", "1"], { as: "pm", env });
    await project.sh("holdpoint seat assign OPS ops");
    // Killed before its plan was saved, it has done nothing at all.
    const didNothing = project.list("fcop/reviews").length === 0;
    if (didNothing) await project.sh("holdpoint release 1", pm);
    outcomes.add(status === 0 ? "survived" : didNothing ? "undone" : "finished");

    const folders = ["reviews", "_lifecycle/inbox", "_lifecycle/active", "_lifecycle/review"];
    const envelopes = folders.map((folder) => project.list(`fcop/${folder}`).filter((name) => name.endsWith(".md")));
    expect(
      envelopes.map(({ length }) => length),
      `step ${step}`,
    ).toEqual([1, 1, 0, 1]);
    expect(project.read(`fcop/_lifecycle/review/${envelopes[3][0]}`).match(/submit_task/g)).toHaveLength(1);
    expect(project.read(".holdpoint/ledger.jsonl").match(/"type":"judgment"/g)).toHaveLength(1);
    expect(await project.json(["doctor"]), `step ${step}`).toMatchObject({ problems: [] });
  }
  expect([...outcomes]).toEqual(["undone", "finished", "survived"]);
});
