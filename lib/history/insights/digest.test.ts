import { expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { Envelopes } from "@/lib/fcop/envelopes";
import { Ledger } from "@/lib/ledger/ledger";
import type { Workspace } from "@/lib/tasks/workspace";
import { digestSince } from "./digest";

const at = (hour: number) => new Date(Date.UTC(2026, 7, 5, hour)).toISOString();
const file = (id: string, hour: number, more: object) => ({
  id,
  name: id,
  path: id,
  title: id,
  type: id.split("-")[0],
  sender: "DEV",
  recipient: "DEV",
  createdAt: at(hour),
  modifiedAt: at(hour),
  transitions: [],
  hints: {},
  ...more,
});
const task = { name: "TASK-20260805-001", via: "task_id" };
const files = [
  file(task.name, 9, {}),
  file("TASK-20260805-002", 10, {}),
  file("REPORT-20260805-001", 11, { task, status: "blocked" }),
  file("REVIEW-20260805-001", 12, { task, sender: "QA", decision: "approved", rationale: "Looks\nfine" }),
  file("ISSUE-20260805-001", 13, { severity: "high", open: true }),
];
const workspace = {
  envelopes: new Envelopes(files as never),
  ledger: new Ledger(),
  activity: new Activity(),
  team: { roles: [] },
};
const between = (from: number, to: number) => digestSince(workspace as unknown as Workspace, at(from), at(to)).groups;

test("a task gets one line, and an outside review does not hide its trouble", () => {
  const [stuck, ...rest] = between(8, 14);
  expect(stuck).toMatchObject({
    group: "stuck",
    lines: [
      { steps: ["Sent to DEV", "Reported stuck by DEV", "Outside review by QA (approved)"], reason: "Looks fine" },
    ],
  });
  expect(rest.map(({ group }) => group)).toEqual(["issues", "created"]);
});

test("what happened at the very moment of a look is told once", () => {
  expect(between(12, 13)).toMatchObject([{ lines: [{ link: { kind: "issue", name: "ISSUE-20260805-001" } }] }]);
  expect(between(13, 14)).toEqual([]);
});
