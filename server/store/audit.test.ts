import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Audit } from "@/lib/views/health/audit";
import { Project } from "./project";

const taskName = (number) => `TASK-20260805-00${number}-PM-to-DEV`;
const FILES = [1, 2].flatMap((number) => [
  `_lifecycle/active/${taskName(number)}.md`,
  `_lifecycle/done/${taskName(number)}.md`,
  `_lifecycle/done/TASK-20260805-00${number}-PM-to-QA.md`,
  `reports/REPORT-20260805-00${number}.md`,
  `reviews/REVIEW-20260805-00${number}.md`,
]);
const TEXTS = [
  null,
  "# Plain",
  "---\nbroken: [\n---\n",
  `---\nsender: QA\ntask_id: ${taskName(1)}\ntransitions:\n- to: active\n---\n`,
];

function entryOf({ type, number }, index) {
  const [task, by] = [taskName(number), { agent: "dev", seat: "DEV", channel: "cli" }];
  const at = new Date(index).toISOString();
  const record = { version: 1, action: "accept", task, at, by, reason: "", stage: "active", override: false };
  const facts = {
    task_created: { contract: null, after: [], tips: [] },
    report: { report: `REPORT-20260805-00${number}`, status: "done", worktree: "/here", commits: [] },
    judgment: {
      review: `REVIEW-20260805-00${number}`,
      digest: `${index}`,
      moves: [],
      tips: [],
      record: { ...record, own_work: false, reports: [], rows: [], evidence_digest: "" },
    },
  };
  return `${JSON.stringify({ v: 1, id: `${index}`, at, by, type, task, ...facts[type] })}\n`;
}

test("an audit that follows the changes finds what a fresh one does", async () => {
  const write = fc.record({ file: fc.constantFrom(...FILES), text: fc.constantFrom(...TEXTS) });
  const append = fc.record({
    type: fc.constantFrom("task_created", "report", "judgment"),
    number: fc.constantFrom(1, 2),
  });
  const found = new Set();
  const property = fc.asyncProperty(fc.array(fc.oneof(write, write, append), { minLength: 10 }), async (steps) => {
    const root = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"));
    for (const file of [...FILES, "../.holdpoint/ledger.jsonl"])
      fs.mkdirSync(path.dirname(path.join(root, "fcop", file)), { recursive: true });
    const [live, audit] = [new Project(root), new Audit()];
    live.on("news", (news) => audit.take(news, live.workspace));
    for (const [index, step] of steps.entries()) {
      if ("type" in step) fs.appendFileSync(path.join(root, ".holdpoint/ledger.jsonl"), entryOf(step, index));
      else if (step.text === null) fs.rmSync(path.join(root, "fcop", step.file), { force: true });
      else fs.writeFileSync(path.join(root, "fcop", step.file), step.text);
      const fresh = new Project(root);
      await Promise.all([live.read(), fresh.read()]);
      audit.settle(live.workspace);
      const whole = Audit.of(fresh.workspace);
      const wanted = [...whole.problems(fresh.workspace), ...whole.drift()];
      expect([...audit.problems(live.workspace), ...audit.drift()]).toEqual(wanted);
      for (const { code } of wanted) found.add(code);
    }
    fs.rmSync(root, { recursive: true });
  });
  await fc.assert(property, { seed: 21, numRuns: 25 });
  const kinds =
    "chain_broken drift judgment_deleted judgment_edited repeated_id sender_mismatch two_folders unreadable";
  expect([...found].sort().join(" ")).toBe(kinds);
});
