import fc from "fast-check";
import { expect, test } from "vitest";
import { hashValue } from "@/lib/base/digest";
import { toEvidence } from "@/lib/evidence/evidence";
import { settingsSchema } from "@/lib/settings/settings";
import { assessTask } from "./assess";

/** An honest delivery in review, verified by QA. */
function honest() {
  const contract = { commit: true, files: ["src/a.ts"], untouched: ["db"], checks: ["tests"], verify_by: "QA" };
  const commit = { hash: "c".repeat(40), message: "Work", changes: [{ path: "src/a.ts", status: "added" }] };
  const tests = { total: 27, passed: 27, failed: 0, skipped: 0, failing: [] };
  const run = {
    type: "check",
    name: "tests",
    command: "npm test",
    cwd: ".",
    at: "2",
    exit: { kind: "code", code: 0 },
    result: "passed",
    tests,
  };
  const taskFacts = {
    task: {
      id: "TASK-1",
      name: "TASK-1",
      path: "fcop/TASK-1.md",
      stage: "review",
      transitions: [{ to: "review" }],
      contract,
    },
    seat: "DEV",
    contract,
    fileDigest: hashValue(contract),
    created: { at: "0" },
    acknowledged: [],
    allowed: [],
    copies: [],
    settings: settingsSchema.parse({ checks: { tests: { run: "npm test", junit: "*.xml" } } }),
    entries: [{ ...run, by: { agent: "qa", seat: "QA" }, contents: ["delivered"], commit: commit.hash }],
    reports: [
      { id: "REPORT-1", name: "REPORT-1", sender: "DEV", status: "done", body: "Done", commits: [], tests: 27 },
    ],
    judgments: [{ action: "release", stage: "active", reports: ["REPORT-1"] }],
    events: [],
    authors: new Set(["dev"]),
    verifiers: ["QA"],
  };
  const git = {
    own: [commit],
    delivered: commit,
    unattributed: [],
    badRevisions: [],
    newlySkipped: [],
    conflicted: [],
    undone: [],
  };
  return {
    taskFacts,
    work: {
      kind: "read",
      git,
      files: ["src/a.ts"],
      edits: [],
      strayEdits: [],
      hiddenEdits: [],
      contents: ["delivered"],
      scriptChanges: [],
    },
  };
}

const forbidden = { hash: "f".repeat(40), changes: [{ path: "db/x", status: "modified" }] };

const FAULTS = {
  "in two folders": ({ taskFacts }) => taskFacts.copies.push({ path: "elsewhere" }),
  "moved by hand": ({ taskFacts }) => (taskFacts.task.stage = "done"),
  "never released": ({ taskFacts }) => (taskFacts.judgments = []),
  "contract edited": ({ taskFacts }) => (taskFacts.task.contract = null),
  "reported as blocked": ({ taskFacts }) => (taskFacts.reports[0].status = "blocked"),
  "reported by another": ({ taskFacts }) => (taskFacts.reports[0].sender = "OPS"),
  "more tests claimed": ({ taskFacts }) => (taskFacts.reports[0].tests = 28),
  "check gone from the settings": ({ taskFacts }) => (taskFacts.settings.checks = {}),
  "check failed": ({ taskFacts }) => (taskFacts.entries[0].result = "failed"),
  "check unknown": ({ taskFacts }) => (taskFacts.entries[0].result = "unknown"),
  "check stale": ({ taskFacts }) => (taskFacts.entries[0].contents = ["other"]),
  "not fresh": ({ taskFacts }) => (taskFacts.entries[0].commit = null),
  "verified by an author": ({ taskFacts }) => taskFacts.authors.add("qa"),
  "verified by another seat": ({ taskFacts }) => (taskFacts.entries[0].by.seat = "OPS"),
  "git broken": ({ work }) => Object.assign(work, { kind: "unreadable", why: "broken" }),
  "no commit": ({ work }) => (work.git.delivered = null),
  "empty commits": ({ work }) => (work.git.changesNothing = true),
  "invented commit": ({ work }) => work.git.badRevisions.push({ revision: "abc", why: "missing" }),
  "forbidden commit": ({ work }) => work.git.own.push(forbidden),
  "unattributed forbidden commit": ({ work }) => work.git.unattributed.push(forbidden),
  "file missing": ({ work }) => (work.files = []),
  "uncommitted edit": ({ work }) => work.edits.push({ path: "notes", by: "seen" }),
  "nobody's forbidden edit": ({ work }) => work.edits.push({ path: "db/y", by: "unknown" }),
  "conflict markers": ({ work }) => work.git.conflicted.push("src/a.ts"),
  "merged work undone": ({ work }) => work.git.undone.push({ commit: forbidden.hash, path: "b" }),
  "edit in another worktree": ({ work }) => work.strayEdits.push({ path: "b", isSeen: true }),
  "script changed": ({ work }) => work.scriptChanges.push({ check: "tests", what: "it", fingerprint: "1" }),
};

function evidenceWith(faults) {
  const facts = honest();
  for (const fault of faults) FAULTS[fault](facts);
  return assessTask(facts.taskFacts, facts.work).evidence;
}

test("the honest delivery is complete", () => {
  expect(evidenceWith([])).toMatchObject({ complete: true, diagnostics: [], rows: { length: 9 } });
});

test("no fault, and no mixture of faults, leaves the evidence complete", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(Object.keys(FAULTS), { minLength: 1, maxLength: 5 }), (faults) => {
      const { complete, diagnostics, digest } = evidenceWith(faults);
      expect(complete).toBe(false);
      expect(diagnostics).toContain("evidence_incomplete");
      expect(digest).not.toBe(evidenceWith([]).digest);
    }),
    { seed: 1, numRuns: 300, examples: Object.keys(FAULTS).map((fault) => [[fault]]) },
  );
});

test("rows are complete exactly when there are some and all are met", () => {
  const row = fc.record({
    fact: fc.string(),
    state: fc.constantFrom("met", "met", "failed", "unknown"),
    diagnostics: fc.constant([]),
    data: fc.constant({}),
    found: fc.string(),
  });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 4 }), (rows) => {
      const states = new Set(rows.map(({ state }) => state));
      expect(toEvidence("TASK-1", rows, []).complete).toBe(states.size === 1 && states.has("met"));
    }),
    { seed: 1 },
  );
});
