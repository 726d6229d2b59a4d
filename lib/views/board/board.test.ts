import { expect, test } from "vitest";
import { parseOrder, sorted } from "@/lib/views/tasks/order";
import { resolveDrop } from "./drop";
import { findRelatedTasks } from "./family";
import { keepingBoard, narrowed, parseFilter, filterScope } from "./filter";
import { stepFrom } from "./steps";

const USUAL = {
  stage: "active",
  seat: "DEV",
  priority: "P2",
  acceptance: "unjudged",
  claim: null,
  evidence: null,
  landing: {},
};
const card = (name, fields = {}) => ({ ...USUAL, id: `TASK-${name}`, name, path: name, title: name, ...fields });
const names = (cards) => cards.map(({ name }) => name).join("");

const CARDS = [
  card("a", { changedAt: "2026-01-02", priority: "P0", claim: {}, evidence: { met: 2, failed: 0, total: 2 } }),
  card("b", { changedAt: "2026-01-03", seat: "DEV.2", evidence: { met: 1, failed: 0, total: 2 }, parent: "TASK-a" }),
  card("c", { changedAt: "someday", seat: "DEVOPS", stage: "archive", parent: "TASK-a", verifies: { id: "TASK-a" } }),
  card("d", { changedAt: "2026-01-01", acceptance: "void" }),
];

test.each([
  ["", "abc"],
  ["for=dev", "ab"],
  ["for=DEV.2", "b"],
  ["for=DEV&priority=p0", "a"],
  ["state=complete", "a"],
  ["state=incomplete", "b"],
  ["state=failed", ""],
  ["show=archive", "c"],
  ["show=cancelled", "d"],
  ["show=constructor&state=nonsense&priority=P9", "abc"],
])("the filter %j shows %j", (search, expected) => {
  const filter = parseFilter(search);
  expect(names(narrowed(CARDS.filter(filterScope(filter).matches), filter))).toBe(expected);
});

test.each([
  [null, "abdc"],
  ["-toString", "abdc"],
  ["changed", "badc"],
  ["-title", "dcba"],
  ["priority", "abdc"],
])("the order %j is %j, with ties by latest change", (written, expected) => {
  expect(names(sorted(CARDS, parseOrder(written)))).toBe(expected);
});

test("choosing another task keeps the board's parameters, and no others", () => {
  expect(keepingBoard("?task=b", "?task=a&tab=diff&layout=list&for=QA")).toBe("?task=b&layout=list&for=QA");
});

test.each([
  ["b", "right", "c"],
  ["b", "next", "c"],
  ["c", "previous", "b"],
  ["b", "down", undefined],
  ["a", "left", undefined],
  ["d", "down", "a"],
])("from %s, %s leads to %s", (from, step, expected) => {
  expect(stepFrom([CARDS.slice(0, 2), [], [CARDS[2]]], from, step)?.name).toBe(expected);
});

test("a drop opens only an action that the gates offer", () => {
  const task = (fields, ...offered) => card("a", { ...fields, actions: offered.map((action) => ({ action })) });
  expect(resolveDrop(task({}, "release", "accept"), "done")).toEqual({ action: "accept" });
  expect(resolveDrop(task({ contract: { verify_by: "QA" } }, "release"), "done").obstacle).toContain("QA must verify");
  expect(resolveDrop(task({ stage: "inbox" }, "block", "release"), "review").obstacle).toContain("DEV claims it");
  expect(resolveDrop(task({ stage: "review" }, "block"), "active")).toEqual({ action: "block" });
  expect(resolveDrop(task({ stage: "review", acceptance: "void" }, "reopen"), "active")).toEqual({ action: "reopen" });
  expect(resolveDrop(task({ stage: "review" }, "accept"), "archive").obstacle).toContain("Only a task in Done");
});

test("a family is linked both ways, without verification tasks", () => {
  expect(names(findRelatedTasks(CARDS[0], CARDS).children)).toBe("b");
  expect(names(findRelatedTasks(CARDS[1], CARDS).parents)).toBe("a");
});
