import { expect, test } from "vitest";
import { matchEvent } from "./matching";
import { scriptsOf } from "./scripts";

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

test("a check's scripts are followed through package.json, and its tests are not scripts", () => {
  const scripts = new Map(
    Object.entries({ pretest: "sh ./prepare.sh", test: "npm run unit", unit: "node --test a.test.js", lint: "./lint" }),
  );
  expect(scriptsOf("npm test", scripts)).toEqual({
    files: ["prepare.sh"],
    entries: { pretest: "sh ./prepare.sh", test: "npm run unit", unit: "node --test a.test.js" },
  });
});
