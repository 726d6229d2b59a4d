import { expect, test } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { pastAssessment } from "./past-evidence";

const contract = { commit: false, files: [], untouched: [], checks: ["tests"] };
const run = {
  type: "check",
  name: "tests",
  command: "npm test",
  cwd: ".",
  at: "5",
  by: { agent: "dev", seat: "DEV" },
  exit: { kind: "code", code: 0 },
  result: "passed",
  tests: { total: 27, passed: 27, failed: 0, skipped: 0, failing: [] },
  contents: ["a"],
};

const onDisk = {
  kind: "read",
  git: null,
  files: [],
  edits: [],
  strayEdits: [],
  hiddenEdits: [],
  contents: [],
  scriptChanges: [],
};

function pastRow(fact, more, timeline = [{ at: "0", work: onDisk }]) {
  const taskFacts = {
    task: { id: "TASK-1", name: "TASK-1", path: "fcop/TASK-1.md", stage: "active", transitions: [], contract },
    seat: "DEV",
    contract,
    copies: [],
    created: { at: "0" },
    settings: settingsSchema.parse({ checks: { tests: { run: "npm test", junit: "*.xml" } } }),
    entries: [run],
    reports: [],
    judgments: [],
    events: [],
    acknowledged: [],
    allowed: [],
    authors: new Set(["dev"]),
    verifiers: [],
    ...more,
  };
  return pastAssessment(taskFacts, { work: { "TASK-1": timeline } }, "9").evidence.rows.find(
    (row) => row.fact === fact,
  );
}

test("a recorded pass meets its row, and settles a command that gave no result", () => {
  const events = [{ kind: "shell", at: "1", command: "make", exit: { kind: "killed" } }];
  expect(pastRow("check:tests", { events })).toMatchObject({
    state: "met",
    found: "`npm test` passed, 27 of 27 tests",
  });
  expect(pastRow("commands", { events }).state).toBe("met");
  expect(pastRow("commands", { events, entries: [] }).state).toBe("unknown");
});

test("a pass does not hide a report that claims more tests", () => {
  const reports = [
    { id: "REPORT-1", name: "REPORT-1", sender: "DEV", status: "done", body: "Done", commits: [], tests: 40 },
  ];
  expect(pastRow("check:tests", { reports })).toMatchObject({ state: "failed", diagnostics: ["claim_mismatch"] });
});

test("a row that needs the disk, or a git that was not read, is not recorded", () => {
  expect(pastRow("files", { contract: { ...contract, files: ["a.ts"] } }).source).toBe("not recorded");
  expect(pastRow("check:tests", {}, [])).toMatchObject({ state: "unknown", source: "not recorded" });
});

test("a pass does not outlast a write from the shell", () => {
  const guard = { outcome: "allowed", paths: ["a.ts"] };
  const events = [{ kind: "shell", at: "6", command: "sed -i s/a/b/ a.ts", exit: run.exit, guard }];
  expect(pastRow("check:tests", { events }).state).toBe("unknown");
});
