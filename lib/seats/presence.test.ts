import { expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { Ledger } from "@/lib/ledger/ledger";
import { settingsSchema } from "@/lib/settings/settings";
import { getPresence } from "./presence";

const settings = settingsSchema.parse({ checks: { tests: "npm test" } });
const recorded = { type: "check", name: "tests", command: "npm test", cwd: ".", result: "passed", contents: ["a"] };
const seen = { kind: "shell", command: "npm test", exit: { kind: "code", code: 0 }, contentBefore: "a" };

function stateAfter(entries, events = []) {
  const ledger = new Ledger(entries.map((entry) => ({ at: "1", by: { agent: "dev" }, ...entry })));
  const activity = new Activity(events.map((event, id) => ({ id, at: `2${id}`, agent: "dev", ...event })));
  return getPresence("dev", { activity, ledger, settings }).checks[0].state;
}

test("a pass is stale after an edit", () => {
  expect([stateAfter([recorded]), stateAfter([recorded], [{ kind: "edit", path: "a.ts" }])]).toEqual([
    "passed",
    "stale",
  ]);
});

test("a pass of what the check used to be is none", () => {
  expect(stateAfter([{ ...recorded, command: "true" }])).toBe("not_run");
});

test("a pass during which files changed is stale", () => {
  expect(stateAfter([{ ...recorded, contents: [] }])).toBe("stale");
  expect(stateAfter([], [{ ...seen, contentAfter: "b" }])).toBe("stale");
});

test("a longer line counts as it does in the evidence", () => {
  const lines = ["npm test && git commit -m Done", "npm test | tail"];
  expect(lines.map((command) => stateAfter([], [{ ...seen, command }]))).toEqual(["passed", "unknown"]);
});

test("a denied run displaces nothing", () => {
  expect(stateAfter([{ ...recorded, result: "failed" }], [{ ...seen, exit: { kind: "not_run" } }])).toBe("failed");
});
