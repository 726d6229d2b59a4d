import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { findEnvelope } from "@/lib/fcop/find";
import { listAttempts } from "@/lib/fcop4/attempts";
import { findBranchFamily } from "@/lib/fcop4/family";
import { listJudgments } from "@/lib/judgments/list";
import { reportRow } from "@/lib/tasks/report-row";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { toIssue, toTask } from "@/lib/views/tasks/derive";
import { toFamilyView, reportLineage } from "@/lib/views/tasks/lineage";
import { Audit } from "@/lib/views/health/audit";
import { Project } from "./project";

const listProblems = (workspace) => Audit.of(workspace).problems(workspace);

const GENERATED = path.resolve("../shared/data/fcop-4/generated");
const [FIRST, SECOND] = [1, 2].map((n) => `urn:uuid:0000000${n}-0000-4000-8000-000000000000`);
const TASK = `TASK-abcd${"0".repeat(28)}`;
const AT = "2026-01-05T10:00:00+00:00";
const CLAIMED = { at: AT, by: "DEV", from: "inbox", to: "active", tool: "claim_task", attempt_id: FIRST };
const REJECTED = { at: AT, by: "PM", from: "review", to: "active", tool: "reject_task", attempt_id: SECOND };

function folder(copyOf?: string) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const write = (file: string, text: string) => {
    fs.mkdirSync(path.dirname(path.join(root, "fcop", file)), { recursive: true });
    fs.writeFileSync(path.join(root, "fcop", file), text);
  };
  const manifest = { protocol: "fcop", protocol_version: "4.0", workspace_id: FIRST, profiles: [] };
  write("fcop.json", JSON.stringify(manifest));
  const source = path.join(GENERATED, copyOf ?? "", "fcop");
  for (const file of copyOf ? fs.readdirSync(source, { recursive: true, encoding: "utf8" }) : []) {
    if (fs.statSync(path.join(source, file)).isFile()) write(file, fs.readFileSync(path.join(source, file), "utf8"));
  }
  const envelope = (file: string, fields: object, body = "Text") => {
    const header = { protocol: "fcop", version: 4, sender: "DEV", created_at: AT, subject_ref: TASK, ...fields };
    write(`${file}.md`, `---\n${JSON.stringify(header)}\n---\n\n${body}\n`);
  };
  const project = new Project(root);
  /** Lazily, as a command reads it. */
  const read = async () => {
    await project.skim(() => undefined);
    return project.workspace;
  };
  return { root, write, envelope, read };
}

async function taskWith(transitions: object[], reports: Record<string, object>) {
  const { envelope, read } = folder();
  envelope(`_lifecycle/active/${TASK}`, { sender: "PM", recipient: "DEV.2", subject: "Work", transitions });
  for (const [name, fields] of Object.entries(reports)) {
    envelope(`reports/REPORT-${name}`, { attempt_id: FIRST, result: "done", report_kind: "final", ...fields });
  }
  const workspace = await read();
  const taskFacts = gatherTaskFacts(findEnvelope(workspace.envelopes, "TASK", "abcd"), workspace);
  const states = Object.fromEntries(
    taskFacts.reports.map((report) => [report.id, reportLineage(report, taskFacts).state]),
  );
  return { task: toTask(taskFacts, workspace), row: reportRow(taskFacts), states };
}

const replacing = (name: string) => ({ report_kind: "replacement", references: [`REPORT-${name}`] });

test("the head meets the report row, whichever report is newer", async () => {
  const newer = { result: "blocked", created_at: "2026-02-01T00:00:00Z" };
  const { task, row, states } = await taskWith([CLAIMED], { a: newer, b: replacing("a") });
  expect(row.state).toBe("met");
  expect(states).toEqual({ "REPORT-a": "replaced", "REPORT-b": "head" });
  expect(task).toMatchObject({ recipient: "DEV", seat: "DEV.2", attempt: 1, claim: { kind: "report" } });
});

test.each([
  ["a replaced report", [CLAIMED], { a: {}, b: { ...replacing("a"), result: "blocked" } }, "says blocked"],
  ["an earlier attempt's head", [CLAIMED, REJECTED], { a: {} }, "since it was sent back"],
  ["one of two heads", [CLAIMED], { a: {}, b: {} }, "several reports"],
  ["a replacement of nothing", [CLAIMED], { a: replacing("absent") }, "several reports"],
  ["an override", [CLAIMED], { a: { result: "overridden", sender: "PM" } }, "PM overrode"],
  ["an override in the recipient's role", [CLAIMED], { a: { result: "overridden" } }, "overrode"],
])("%s meets no row and is no claim", async (_, transitions, reports, found) => {
  const { task, row } = await taskWith(transitions, reports);
  expect(row).toMatchObject({ state: "failed", found: expect.stringContaining(found) });
  expect(task.claim).toBeNull();
});

test("a malformed event starts no attempt", async () => {
  const { task } = await taskWith([CLAIMED, { ...REJECTED, tool: "claim_task" }], {});
  expect(task.attempt).toBe(1);
});

test("an assessment closes an issue, and judges no task", async () => {
  const { envelope, read } = folder();
  envelope(`_lifecycle/active/${TASK}`, { transitions: [CLAIMED] });
  envelope("issues/ISSUE-a", {});
  envelope("issues/ISSUE-b", {});
  envelope("reviews/REVIEW-a", { review_kind: "assessment", decision: "closed", references: ["ISSUE-a"] }, "Fixed");
  const workspace = await read();
  const [closed, open] = ["ISSUE-a", "ISSUE-b"].map((id) => findEnvelope(workspace.envelopes, "ISSUE", id));
  expect(workspace.envelopes.findClosing(closed!)).toMatchObject({ by: "DEV", resolution: "Fixed" });
  expect(toIssue(open!, workspace).open).toBe(true);
  expect(listJudgments(workspace)).toEqual([]);
});

test("a prefix that fits two tasks is refused", async () => {
  const { envelope, read } = folder();
  for (const id of [TASK, `TASK-abcd${"1".repeat(28)}`]) envelope(`_lifecycle/inbox/${id}`, {});
  const { envelopes } = await read();
  expect(() => findEnvelope(envelopes, "TASK", "abcd")).toThrow("fits several tasks");
  expect(findEnvelope(envelopes, "TASK", "task-ABCD0").id).toBe(TASK);
});

describe.skipIf(!fs.existsSync(GENERATED))("the reference's workspaces in ../shared/data, where present", () => {
  test("a family's digest is the one that the reference cited, until a head is edited", async () => {
    const { root, read } = folder("family");
    const { envelopes } = await read();
    const task = findEnvelope(envelopes, "TASK", "d85ae47f");
    const family = findBranchFamily(task, envelopes)!;
    expect(family.branches).toHaveLength(2);
    expect(family.digest).toBe(task.transitions.at(-1)?.v4?.familyDigest);
    expect(toFamilyView(family.branches[0]!.task, envelopes)?.state).toBe("converged");

    const head = family.branches[0]!.head!;
    fs.appendFileSync(path.join(root, head.path), "And more.\n");
    const edited = await read();
    expect(toFamilyView(task, envelopes)).toMatchObject({ state: "outdated", convergence: null });
    expect(listProblems(edited)).toMatchObject([{ code: "evidence_edited", path: head.path }]);
    expect(reportRow(gatherTaskFacts(family.branches[0]!.task, edited)).state).toBe("failed");
  });

  test("every report of a whole lifecycle belongs to an attempt, and nothing is amiss", async () => {
    const workspace = await folder("lifecycle").read();
    const allTaskFacts = workspace.envelopes.all("TASK").map((task) => gatherTaskFacts(task, workspace));
    const states = allTaskFacts.flatMap((taskFacts) =>
      taskFacts.reports.map((report) => reportLineage(report, taskFacts).state),
    );
    expect(new Set(states)).toEqual(new Set(["head", "replaced", "earlier"]));
    expect(new Set(allTaskFacts.flatMap(({ task }) => listAttempts(task).map(({ began }) => began))).size).toBe(3);
    expect(listProblems(workspace)).toEqual([]);
  });

  test("a task in two folders shows its receipt's class", async () => {
    const { root, read } = folder("interrupted");
    const causes = async () => listProblems(await read()).map(({ cause }) => /says (\w+)/.exec(cause)?.[1]);
    expect(await causes()).toEqual(["RECOVERABLE_DUPLICATE", "RECOVERABLE_DUPLICATE"]);
    fs.appendFileSync(path.join(root, "fcop/_lifecycle/inbox/TASK-82085df159d741eebef706d9d9e41874.md"), "More\n");
    expect(await causes()).toEqual(["DIVERGENT_DUPLICATE", "DIVERGENT_DUPLICATE"]);
  });
});
