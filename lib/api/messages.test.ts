import { expect, test } from "vitest";
import { follow } from "./messages";

const [a, b] = [{ path: "a" }, { path: "b" }];
const running = { id: "1", agent: "dev", at: "1", exit: "running" };
const copy = {
  workspace: "w",
  seq: 4,
  state: { tasks: [a, b], revisions: { cards: 0, steps: 0 }, activity: [running] },
};

test("the next batch applies, and what it leaves alone keeps its identity", () => {
  const ended = { ...running, exit: 0 };
  const changes = [
    { type: "task_removed", path: "a" },
    { type: "events", events: [ended] },
  ];
  const next = follow(copy, { workspace: "w", seq: 5, changes });
  expect(next).toEqual({
    workspace: "w",
    seq: 5,
    state: { tasks: [b], revisions: { cards: 1, steps: 1 }, activity: [ended] },
  });
  expect(next.state.tasks[0]).toBe(b);
  expect(copy.state.tasks).toEqual([a, b]);
});

test("a repeat is ignored, and a gap is noticed", () => {
  const changes = [{ type: "task_removed", path: "a" }];
  expect(follow(copy, { workspace: "w", seq: 4, changes })).toBe(copy);
  expect(follow(copy, { workspace: "w", seq: 6, changes })).toBe("gap");
});
