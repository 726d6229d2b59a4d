import { expect, test } from "vitest";
import { time } from "@/lib/base/fields";
import { nextId, parseName } from "./names";

test.each([
  ["TASK-20260805-019-PM-to-DEV.md", { id: "TASK-20260805-019", sender: "PM", recipient: "DEV", slot: null }],
  ["TASK-20260805-001-LEAD-QA-to-AUTO-TESTER.md", { sender: "LEAD-QA", recipient: "AUTO-TESTER" }],
  ["TASK-20260805-001-PM-to-DEV.D1-move-to-v2.md", { recipient: "DEV", slot: "D1" }],
  ["TASK-20260805-001-PM.TEMP-to-OPS.md", { sender: "PM.TEMP", recipient: "OPS" }],
  ["REPORT-20260509-Z01-ME-to-ADMIN.md", { type: "REPORT", id: "REPORT-20260509-Z01" }],
  ["ISSUE-20260805-001-QA-flaky.md", { id: "ISSUE-20260805-001", sender: "QA", recipient: null }],
  ["REVIEW-20260805-004-PM-on-task-019.md", { id: "REVIEW-20260805-004-PM-on-task-019", sender: "PM" }],
  ["task-20260805-001-总结.MD", { type: "TASK", id: "TASK-20260805-001", sender: null }],
  ["TASK-78bb1be35fe44186bed21775aff8c266.md", { id: "TASK-78bb1be35fe44186bed21775aff8c266" }],
])("%s", (file, expected) => {
  expect(parseName(file)).toMatchObject(expected);
});

test.each(["README.md", "DRAFT-20260509-001-PM-to-ADMIN.md", ".fcop-TASK-20260805-001-ab.tmp"])(
  "%s is no envelope",
  (file) => {
    expect(parseName(file)).toBeNull();
  },
);

test("the next id is the day's highest plus one, never a gap", () => {
  const names = ["TASK-20260805-002-PM-to-DEV", "TASK-20260805-Z09-A-to-B", "TASK-20260804-050-PM-to-DEV"];
  expect(nextId("TASK", "20260805", names)).toBe("TASK-20260805-003");
  expect(nextId("TASK", "20260805", ["TASK-20260805-999-A-to-B"])).toBe("TASK-20260805-1000");
});

test.each(["2026-08-05T09:07:00", "2026-08-05 09:07", "2026/8/5 9:07", "2026年8月5日 09:07"])(
  "%s is one local time",
  (at) => {
    expect(time({ at }, "at")).toBe(new Date(2026, 7, 5, 9, 7).toISOString());
  },
);

test("a date that could be either month is not guessed", () => {
  expect(time({ at: "01/02/2026" }, "at")).toBeNull();
});
