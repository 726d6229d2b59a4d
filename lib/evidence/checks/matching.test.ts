import { expect, test } from "vitest";
import { matchEvent, successImplies } from "./matching";

const match = (command, check = {}, cwd = ".") =>
  matchEvent({ command, cwd, worktree: "/repo" }, { run: "npm test", cwd: ".", ...check });

test.each([
  "npm test",
  " npm  'test' ",
  "npm test 2>&1",
  "npm test > log",
  "npm run test",
  "cd /repo && npm test",
  "bash -lc 'npm test'",
])("%s is the check", (line) => expect(match(line)).toBe("same"));

test.each([
  "npm test | tail",
  "npm test || true",
  "npm test; echo $?",
  "! npm test",
  "npm test &",
  "true || npm test",
  "CI=1 npm test",
  "sh -c 'npm test | cat'",
])("%s hides the check's status", (line) => expect(match(line)).toBe("obscured"));

test.each(["cd sub && npm test", "cd /other && npm test", "npm test -- one.test.js", "echo npm test", "npm run lint"])(
  "%s is another command",
  (line) => expect(match(line)).toBeNull(),
);

test("a check's folder counts, however it is reached", () => {
  expect([
    match("cd web && npm test", { cwd: "web" }),
    match("npm test", { cwd: "web/" }, "web"),
    match("npm test", { cwd: "web" }),
  ]).toEqual(["same", "same", null]);
});

test("a check of several commands is matched whole", () => {
  const check = { run: "make lint && make test" };
  expect([match(check.run, check), match("make test", check)]).toEqual(["same", null]);
});

test.each([
  ["npm ci", "npm run ci", null],
  ["npm audit", "npm run audit", null],
  ["yarn check", "yarn run check", null],
  ["pnpm lint", "pnpm run lint", "same"],
])("%s, against the check %s, is %s", (line, run, expected) => expect(match(line, { run })).toBe(expected));

test.each([
  ["npm test && git commit -m Done", true],
  ["cd web && npm run lint && cd .. && npm test", true],
  ["cd web && npm test && true", false],
  ["git stash && npm test && git stash pop", false],
  ["export SKIP=1 && npm test", false],
  ["npm test && true || true", false],
  ["npm test; true", false],
])("success of %s implies the check's: %s", (command, implies) => {
  const tests = { run: "npm test", cwd: ".", timeout: 1 };
  const lint = { run: "npm run lint", cwd: "web", timeout: 1 };
  expect(successImplies({ command, worktree: "/repo" }, tests, [tests, lint])).toBe(implies);
});
