import { expect, test } from "../support/fixtures";
import { connectAs } from "../support/mcp";
import { expectConformance } from "./conformance";
import { readWorkspace } from "./files";

const [pm, dev, qa] = [{ as: "pm" }, { as: "dev" }, { as: "qa" }];
const toolsOf = ({ header }) => header.transitions.map(({ tool }) => tool.replace("_task", "")).join(" ");

test.use({ fcop: 4 });

test("a task makes all seven transitions, and leaves a workspace that conforms", async ({ project }) => {
  await project.commit({ "holdpoint.yaml": "checks: { tests: cat retry.ts }\n" });
  await project.sh("holdpoint config accept");
  const { id } = await project.json(["task", "new", "--to", "DEV", "--title", "Retry", "--verify-by", "QA"], pm);
  const stageAfter = async (args, caller = pm) => (await project.json(args, caller)).task.stage;

  await test.step("a second report replaces the first, and a block in active moves nothing", async () => {
    await project.json(["task", "claim", id], dev);
    await project.json(["report", id, "-m", "Done"], dev);
    expect(await stageAfter(["block", id, "-m", "No commit"])).toBe("active");
    await project.commit({ "retry.ts": "retry" });
    await project.json(["check", id], dev);
    await project.json(["report", id, "-m", "Committed", "--commit", "HEAD"], dev);
    const { ofType } = readWorkspace(project.root);
    // Ids are random, so the order of the files says nothing.
    const reports = ofType("REPORT").toSorted((a, b) => a.header.report_kind.localeCompare(b.header.report_kind));
    expect(reports).toMatchObject([
      { header: { report_kind: "final" }, body: expect.stringContaining("Done") },
      { header: { report_kind: "replacement", references: [reports[0].id] } },
    ]);
    expect(ofType("REVIEW")).toMatchObject([{ header: { review_kind: "assessment" } }]);
  });

  await test.step("review takes no report, and a block there begins an attempt that needs its own", async () => {
    expect(await stageAfter(["release", id])).toBe("review");
    expect(await project.refusal(["report", id, "-m", "More"], dev)).toMatchObject({ code: "wrong_stage" });
    expect(await stageAfter(["block", id, "-m", "Add a limit"])).toBe("active");
    expect((await project.json(["evidence", id])).diagnostics).toContain("report_missing");
    await project.json(["check", id], dev);
    await project.json(["report", id, "-m", "Limited", "--commit", "HEAD"], dev);
  });

  await test.step("it is verified and accepted", async () => {
    await project.json(["release", id], pm);
    const verification = (await project.json(["task", "list"])).findLast(({ recipient }) => recipient === "QA");
    await project.json(["task", "claim", verification.id], qa);
    await project.json(["check", verification.id, "--fresh"], qa);
    await project.json(["report", verification.id, "-m", "Verified"], qa);
    expect(await stageAfter(["accept", id])).toBe("done");
    expect(await project.json(["task", "show", verification.id])).toMatchObject({ stage: "done" });
  });

  await test.step("reopened, it is accepted without a report by an override, and archived", async () => {
    expect(await stageAfter(["task", "reopen", id, "-m", "It broke"])).toBe("active");
    expect(await project.refusal(["release", id], pm)).toMatchObject({ code: "evidence_incomplete" });
    await project.json(["release", id, "--override", "-m", "DEV is away"], pm);
    expect(await project.json(["evidence", id])).toMatchObject({
      diagnostics: expect.arrayContaining(["report_missing"]),
    });
    await project.json(["accept", id, "--override", "-m", "A false alarm"]);
    await project.json(["task", "archive", id], pm);
  });

  await test.step("an issue is closed without an edit", async () => {
    const issue = await project.json(["issue", "new", "--title", "测试库: down", "--severity", "high"], dev);
    const filed = project.read(issue.path);
    await project.json(["issue", "close", issue.id, "-m", "Back up"], pm);
    expect(project.read(issue.path)).toBe(filed);
    expect(await project.json(["issue", "list"])).toEqual([]);
  });

  await test.step("every file conforms, and the task's package verifies", async () => {
    const { named, ofType } = expectConformance(project.root);
    expect(toolsOf(named(id))).toBe("create claim submit reject submit approve reopen submit approve archive");
    const overrides = ofType("REPORT").filter(({ header }) => header.result === "overridden");
    expect(overrides).toMatchObject([{ header: { sender: "PM", subject_ref: id } }]);
    expect(await project.json(["doctor"])).toMatchObject({ problems: [] });

    const ledger = project.read(".holdpoint/ledger.jsonl").trim().split("\n");
    const witnessed = ledger.map((line) => JSON.parse(line)).map(({ at, by }) => `${by.seat} ${at}`);
    for (const { header } of ofType("REVIEW").filter((review) => review.header.profile_ref)) {
      const { seat, ledger_at } = header.issuer_proof;
      expect(witnessed).toContain(`${seat} ${new Date(ledger_at).toISOString()}`);
      expect(seat).toBe(header.sender);
    }

    const { digest } = await project.json(["export", id, "-o", "../p.zip"]);
    const verified = await project.json(["verify", "../p.zip", "--digest", digest]);
    expect(verified).toMatchObject({ intact: true, findings: [] });
    expect(verified.judgments).toBeGreaterThanOrEqual((await project.json(["judgments", id])).length);
  });
});

test("awkward text is still the same text after a move, or is refused before anything is written", async ({
  project,
}) => {
  const titles = [
    "yes",
    "1:30",
    "2026-01-02",
    "0o10",
    "a: b #c",
    "'q' \"q\" \\",
    "导出 cafe\u0301 🚀 ".repeat(9).trim(),
  ];
  const ids = [];
  for (const title of titles) {
    const { id } = await project.json(["task", "new", "--to", "DEV", "--title", title, "-m", "a\r\n---\r\nb\n\n"], pm);
    expect(await project.json(["task", "claim", id], dev)).toMatchObject({ title: title.normalize() });
    ids.push(id);
  }
  await project.json(["report", ids[0], "-m", "Done ---\r\nno"], dev);
  await project.json(["block", ids[0], "-m", "Why ---\nnot ---"], pm);

  const before = readWorkspace(project.root).files;
  expect(await project.refusal(["task", "new", "--to", "DEV", "--title", "Cut ---"], pm)).toMatchObject({
    fcop: "INVALID_ENVELOPE",
  });
  const { files, named } = expectConformance(project.root);
  expect(files).toEqual(before);
  expect(ids.map((id) => named(id).header.subject)).toEqual(titles.map((title) => title.normalize()));
  expect(await project.json(["doctor"])).toMatchObject({ problems: [] });
});

test("refusals carry the protocol's codes, and an edited report stops its approval", async ({ project }) => {
  const { id } = await project.json(["task", "start", "Retry", "--no-commit"], dev);
  expect(await project.refusal(["task", "archive", id])).toMatchObject({ fcop: "INVALID_TRANSITION" });
  const call = await connectAs(project, "pm");
  expect(await call("task_claim", { task: "TASK-none" })).toMatchObject({ error: { fcop: "RELATION_INVALID" } });

  await project.json(["report", id, "-m", "Done"], dev);
  await project.json(["release", id], pm);
  const [{ name, text }] = readWorkspace(project.root).ofType("REPORT");
  project.write(`fcop/reports/${name}`, `${text}And more.\n`);
  expect(await project.refusal(["accept", id, "--override", "-m", "Anyway"])).toMatchObject({
    fcop: "EVIDENCE_DIGEST_MISMATCH",
  });
  project.write(`fcop/reports/${name}`, text);
  await project.json(["accept", id]);
  expectConformance(project.root);
});
