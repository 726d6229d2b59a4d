import { expect, test } from "vitest";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { Activity } from "@/lib/activity/activity";
import { percent } from "./charts";
import { tokensIn } from "@/lib/activity/tokens";
import { Envelopes } from "@/lib/fcop/envelopes";
import { Ledger } from "@/lib/ledger/ledger";
import { activityNeededFrom, computeTrends, diagnosticsIn, firstOutcome, median, timeIn } from "./trends";

const judged = (action: string, more = {}) =>
  ({
    action,
    task: "a",
    at: "",
    stage: "active",
    override: false,
    claim: {},
    rows: [],
    ...more,
  }) as unknown as JudgmentRecord;

test.each([
  ["released", [judged("release"), judged("accept")], true],
  ["blocked", [judged("block"), judged("release")], false],
  ["overridden", [judged("release", { override: true })], false],
  ["reopened", [judged("release"), judged("accept"), judged("reopen")], false],
  ["made after a block", [judged("block", { claim: undefined }), judged("release")], true],
  ["only escalated", [judged("escalate")], undefined],
])("a first claim that was %s", (_, records, held) => {
  expect(firstOutcome(records)?.held).toBe(held);
});

test("a diagnostic counts once per task, and a verification not yet due is none", () => {
  const rows = [{ diagnostics: ["commit_missing", "not_verified"] }];
  const records = [judged("block", { rows }), judged("block", { rows }), judged("release", { task: "b" })];
  expect(diagnosticsIn(records)).toEqual({ n: 2, found: [{ code: "commit_missing", tasks: 1 }] });
});

test("stays in a stage add up, and one that has not ended is unknown", () => {
  const at = (second: number) => new Date(second * 1000).toISOString();
  const transitions = ["active", "review", "active", "done"].map((to, n) => ({
    at: at(n * n),
    to,
    from: null,
    by: null,
  }));
  expect(timeIn("active", { transitions }, "")).toBe(6000);
  expect(timeIn("active", { transitions }, at(2))).toBe(5000);
  expect(timeIn("done", { transitions }, "")).toBeNull();
});

test("what was not reported is unknown, never 0", () => {
  const usage = { id: "1", at: "", agent: "dev", kind: "usage" } as const;
  expect(tokensIn([])).toEqual({ input: null, output: null, total: null });
  expect(tokensIn([{ ...usage, outputTokens: 5 }])).toEqual({ input: null, output: 5, total: null });
  expect([median([]), median([9, 1, 2]), median([10, 1, 2, 4])]).toEqual([null, 2, 3]);
  expect([percent(0, 0), percent(0, 3), percent(999, 1000)]).toEqual(["unknown", "0%", "99%"]);
});

test("a stage that one move passed through is no stay", () => {
  const transitions = ["review", "done"].map((to) => ({ at: "2026-08-05T10:00:00.000Z", to, from: null, by: null }));
  expect(timeIn("review", { transitions }, "")).toBeNull();
});

test("a task counts for the tool that did it, whatever the period", () => {
  const day = (number: number) => `2026-08-0${number}T10:00:00.000Z`;
  const entries = [
    { type: "task_claimed", at: day(3) },
    { type: "judgment", at: day(5), review: "R", moves: ["done"], record: judged("accept", { at: day(5) }) },
  ].map((entry) => ({ task: "a", by: { agent: "dev", seat: "DEV" }, ...entry }));
  const events = Object.entries({ 1: "cursor", 3: "codex", 6: "gemini" }).map(([number, tool]) => ({
    id: tool,
    at: day(Number(number)),
    agent: "dev",
    kind: "idle",
    tool,
  }));
  const workspace = {
    envelopes: new Envelopes([{ type: "TASK", path: "a.md", name: "a", id: "a", transitions: [] }] as never),
    ledger: new Ledger(entries as never),
  };
  for (const since of [day(1), day(4), day(5)]) {
    const from = activityNeededFrom(workspace as never, since);
    const activity = new Activity(events.filter(({ at }) => at >= from) as never);
    expect(computeTrends({ ...workspace, activity } as never, since).firstTime.byTool).toMatchObject([
      { name: "codex" },
    ]);
  }
});
