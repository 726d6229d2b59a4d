import { expect, test } from "vitest";
import { Envelopes } from "./envelopes";
import { findEnvelope } from "./find";

function task(day, stage, to = "DEV") {
  const id = `TASK-202608${day}-019`;
  const name = `${id}-PM-to-${to}`;
  return { type: "TASK", id, name, path: `fcop/_lifecycle/${stage}/${name}.md`, stage, archived: stage === "archive" };
}

function meant(tasks, retired = []) {
  try {
    return findEnvelope(new Envelopes(tasks), "TASK", "19", new Set(retired.map(({ name }) => name))).path;
  } catch (error) {
    return error.code;
  }
}

const [archived, done, active, waiting] = [
  task("01", "archive"),
  task("02", "done"),
  task("03", "active"),
  task("04", "inbox"),
];

test("a number that every day repeats means the task in hand", () => {
  expect(meant([archived, done, task("05", "done"), active])).toBe(active.path);
  expect(meant([done, active, waiting], [active])).toBe(waiting.path);
  expect(meant([archived, done])).toBe(done.path);
});

test.each([
  ["two in hand", [active, waiting]],
  ["two finished", [done, task("05", "done")]],
  ["one in two folders", [active, task("03", "done")]],
  ["one id twice", [active, task("03", "done", "QA")]],
])("it is refused for %s", (_, tasks) => {
  expect(meant(tasks)).toBe("ambiguous");
});
