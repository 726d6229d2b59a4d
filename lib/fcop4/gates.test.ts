import { describe, expect, test } from "vitest";
import { toRefusal } from "@/lib/base/refusal";
import { Envelopes } from "@/lib/fcop/envelopes";
import { parseName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { findBranchFamily } from "./family";
import {
  checkIsRelatable,
  checkRootIsOpen,
  presentHead,
  requireConvergence,
  requireHead,
  requireSubmitted,
} from "./gates";

const FIRST = "urn:uuid:00000000-0000-4000-8000-000000000001";
const SECOND = "urn:uuid:00000000-0000-4000-8000-000000000002";
const at = "2026-01-01T00:00:00+00:00";
const CLAIM = { at, by: "DEV", from: "inbox", to: "active", tool: "claim_task", attempt_id: FIRST };
const REJECT = { at, by: "PM", from: "review", to: "active", tool: "reject_task", attempt_id: SECOND };

function submission(id: string, digest = `sha of ${id}`) {
  return {
    at,
    by: "PM",
    from: "active",
    to: "review",
    tool: "submit_task",
    evidence_ref: [id],
    evidence_digest: [digest],
  };
}

function file(id: string, fields: object, stage = null) {
  return parseEnvelope({
    path: `fcop/${id}.md`,
    name: parseName(`${id}.md`)!,
    place: { stage, archived: stage === "archive" },
    modifiedAt: at,
    fields: { protocol: "fcop", version: 4, ...fields },
    body: "",
    fault: null,
    sha256: `sha of ${id}`,
  });
}

function task(id: string, stage, fields: object = {}) {
  return file(id, { transitions: [CLAIM], ...fields }, stage);
}

function report(id: string, subject_ref: string, replaces?: string) {
  const kind = replaces ? { report_kind: "replacement", references: [replaces] } : { report_kind: "final" };
  return file(id, { subject_ref, attempt_id: FIRST, result: "done", ...kind });
}

/** The protocol's code for the refusal, or null if the gate opens. */
function codeOf(gate: () => unknown) {
  try {
    gate();
    return null;
  } catch (error) {
    return toRefusal(error).fcop;
  }
}

describe("submitting", () => {
  const active = task("TASK-a", "active");

  test("takes the end of a chain of replacements", () => {
    const chain = [
      report("REPORT-3", "TASK-a", "REPORT-2"),
      report("REPORT-1", "TASK-a"),
      report("REPORT-2", "TASK-a", "REPORT-1"),
    ];
    expect(requireHead(active, new Envelopes([active, ...chain]))).toEqual({
      id: "REPORT-3",
      digest: "sha of REPORT-3",
    });
  });

  test("needs a report of the current attempt", () => {
    const rejected = task("TASK-a", "active", { transitions: [CLAIM, submission("REPORT-1"), REJECT] });
    const envelopes = new Envelopes([rejected, report("REPORT-1", "TASK-a")]);
    expect(presentHead(rejected, envelopes)).toBeNull();
    expect(codeOf(() => requireHead(rejected, envelopes))).toBe("REPORT_REQUIRED");
  });

  test.each([
    ["two finals", [report("REPORT-1", "TASK-a"), report("REPORT-2", "TASK-a")]],
    [
      "a fork",
      [
        report("REPORT-1", "TASK-a"),
        report("REPORT-2", "TASK-a", "REPORT-1"),
        report("REPORT-3", "TASK-a", "REPORT-1"),
      ],
    ],
    ["a replacement of nothing", [report("REPORT-2", "TASK-a", "REPORT-1")]],
    ["a circle", [report("REPORT-1", "TASK-a", "REPORT-2"), report("REPORT-2", "TASK-a", "REPORT-1")]],
  ])("refuses %s, as does another report", (_, reports) => {
    expect(codeOf(() => presentHead(active, new Envelopes([active, ...reports])))).toBe("REPORT_HEAD_AMBIGUOUS");
  });

  test("refuses a task that was moved to active by hand", () => {
    const moved = task("TASK-a", "active", { transitions: [] });
    expect(codeOf(() => requireHead(moved, new Envelopes([moved])))).toBe("ATTEMPT_MISMATCH");
  });
});

test.each([
  ["as submitted", [submission("REPORT-1")], [], null],
  ["edited", [submission("REPORT-1", "what it was")], [], "EVIDENCE_DIGEST_MISMATCH"],
  ["replaced", [submission("REPORT-1")], [report("REPORT-2", "TASK-a", "REPORT-1")], "EVIDENCE_DIGEST_MISMATCH"],
  ["never submitted", [], [], "EVIDENCE_DIGEST_MISMATCH"],
])("answering a report that is %s", (_, events, later, code) => {
  const inReview = task("TASK-a", "review", { transitions: [CLAIM, ...events] });
  const envelopes = new Envelopes([inReview, report("REPORT-1", "TASK-a"), ...later]);
  expect(codeOf(() => requireSubmitted(inReview, envelopes))).toBe(code);
});

describe("a family", () => {
  function family(second = "done", rootStage = "done") {
    const root = task("TASK-root", rootStage);
    const branch = task("TASK-a", "archive", { branch_of: root.id });
    const reports = ["root", "a", "b"].map((name) => report(`REPORT-${name}`, `TASK-${name}`));
    const envelopes = new Envelopes([root, task("TASK-b", second, { branch_of: root.id }), branch, ...reports]);
    const converge = (...references: string[]) => {
      const family_digest = findBranchFamily(root, envelopes)?.digest;
      const fields = {
        subject_ref: root.id,
        review_kind: "convergence",
        decision: "approved",
        family_digest,
        references,
      };
      envelopes.put(file("REVIEW-merge", fields));
      return family_digest;
    };
    return { root, branch, envelopes, converge };
  }

  test("has no member archived while a branch is open", () => {
    const { root, branch, envelopes } = family("review");
    for (const member of [root, branch]) {
      expect(codeOf(() => requireConvergence(member, envelopes))).toBe("BRANCH_NOT_TERMINAL");
    }
  });

  test("needs a convergence for its root alone", () => {
    const { root, branch, envelopes } = family();
    expect(requireConvergence(branch, envelopes)).toBeNull();
    expect(codeOf(() => requireConvergence(root, envelopes))).toBe("FAMILY_CONVERGENCE_REQUIRED");
  });

  test.each([[[]], [["REPORT-root"]]])("cites the review, the branches' heads in order, and then %j", (own) => {
    const { root, envelopes, converge } = family();
    const digest = converge(...own, "REPORT-b", "REPORT-a");
    const { familyDigest, evidence } = requireConvergence(root, envelopes)!;
    expect(familyDigest).toBe(digest);
    expect(evidence.map(({ id }) => id)).toEqual(["REVIEW-merge", "REPORT-a", "REPORT-b", ...own]);
  });

  test("must converge again once a head is replaced", () => {
    const { root, envelopes, converge } = family();
    converge("REPORT-a", "REPORT-b");
    envelopes.put(report("REPORT-b2", "TASK-b", "REPORT-b"));
    expect(codeOf(() => requireConvergence(root, envelopes))).toBe("FAMILY_CONVERGENCE_MISMATCH");
  });

  test("closes its branches with its root", () => {
    const [open, closed] = [family(), family("done", "archive")];
    expect(codeOf(() => checkRootIsOpen(open.branch, open.envelopes))).toBeNull();
    expect(codeOf(() => checkRootIsOpen(closed.branch, closed.envelopes))).toBe("INVALID_TRANSITION");
    expect(codeOf(() => checkRootIsOpen(open.branch, new Envelopes([open.branch])))).toBe("RELATION_INVALID");
  });
});

test("nothing may refer to a task that the reference cannot read", () => {
  expect(codeOf(() => checkIsRelatable(task("TASK-a", "inbox")))).toBeNull();
  expect(codeOf(() => checkIsRelatable(task("TASK-a", "inbox", { version: 1 })))).toBe("RELATION_INVALID");
});
