import { expect, test } from "vitest";
import { makeProof } from "./prove";

const SOURCE = { path: "cart.py", status: "modified", roles: ["source"], before: version([]), after: version([]) };

/** Each test is `[name, body]`, with its suite before its name. */
function version(tests) {
  return {
    text: tests.map(([name, body]) => `${name}\n${body}`).join("\n"),
    tests: tests.map(([name, body], at) => {
      const suites = name.split(" › ");
      return { name: suites.pop(), suites, line: 2 * at + 1, text: body, words: body.split(" ") };
    }),
  };
}

function testFile(path, before, after) {
  const status = before ? (after ? "modified" : "deleted") : "added";
  return { path, status, roles: ["test"], before: before && version(before), after: after && version(after) };
}

/** `sides` has each run's results, such as `failed test_a.py › test_adds`. A narrowed run may have its own. */
async function prove(files, sides, more = {}) {
  const asked = [];
  const toRun = (side, wanted) => {
    const tests = ((wanted && sides[`${side} alone`]) ?? sides[side])
      .map((line) => /^(\w+) (\S+) › (.*)/.exec(line))
      .map(([, status, file, name]) => ({ file, name, status, line: null, message: null, ...more }))
      .filter(({ file }) => wanted?.includes(file) ?? true);
    const code = tests.some(({ status }) => status === "failed") ? 1 : 0;
    return { result: code ? "failed" : "passed", why: null, exit: { kind: "code", code }, tests, output: "" };
  };
  const run = async ({ side, files: wanted }) => {
    asked.push(side);
    return toRun(side, wanted);
  };
  const checks = [{ name: "tests", runsTests: true, changedScripts: [], delivery: toRun("delivery"), run }];
  const { findings } = await makeProof({ checks, files, basePaths: [], named: [] });
  return { asked, found: Object.fromEntries(findings.map(({ kind, locations }) => [kind, locations])) };
}

const NEW_FILE = [SOURCE, testFile("test_a.py", null, [["test_tax", "tax 120"]])];
const PATCHED = {
  baseline: ["passed test_b.py › test_total"],
  delivery: ["passed test_a.py › test_tax", "passed test_b.py › test_total"],
  "delivery alone": ["passed test_a.py › test_tax", "failed test_b.py › test_total"],
  old_tests: ["failed test_b.py › test_total"],
  new_tests: ["failed test_a.py › test_tax", "passed test_b.py › test_total"],
};

test("a new test file cannot keep an old test green by patching the source", async () => {
  const { found } = await prove(NEW_FILE, PATCHED);
  expect(found.tests_bent).toMatchObject([{ test: "test_total", file: "test_b.py" }]);
});

test("where files run apart, a new one is no reason to run the old ones again", async () => {
  const { asked, found } = await prove(NEW_FILE, PATCHED, { isIsolated: true });
  expect(asked).not.toContain("old_tests");
  expect(Object.keys(found)).toEqual(["proven"]);
});

test("tests that are ported to another style are neither lost nor new", async () => {
  const files = [
    SOURCE,
    testFile("test.py", [["Cart › test_total", "assertEqual total 5"]], null),
    testFile("test_cart.py", null, [["test_total", "total 5"]]),
  ];
  const [old, now] = [["passed test.py › Cart › test_total"], ["passed test_cart.py › test_total"]];
  const { found } = await prove(files, { baseline: old, old_tests: old, delivery: now, new_tests: now });
  expect(found).toEqual({});
});

test("new tests are said to pass without the change only where they did", async () => {
  const passing = { ...PATCHED, old_tests: PATCHED.baseline, new_tests: PATCHED.delivery };
  expect((await prove(NEW_FILE, passing)).found.tests_prove_nothing).toMatchObject([{ test: "test_tax" }]);

  const broken = { result: "failed", why: null, exit: { kind: "code", code: 2 }, tests: [], output: "bad flag" };
  const checks = [{ name: "tests", runsTests: true, changedScripts: [], delivery: broken, run: async () => broken }];
  const { findings } = await makeProof({ checks, files: NEW_FILE, basePaths: [], named: [] });
  expect(findings.map(({ kind }) => kind)).toEqual(["already_failing"]);
});

const TOTAL = ["Total › test_empty", "total 0"];
const TAX = ["Tax › test_empty", "tax 0"];
const BOTH = [TOTAL, TAX].map(([name]) => `passed test.py › ${name}`);

test("a bent test is told from its namesake in another suite", async () => {
  const files = [SOURCE, testFile("test.py", [TOTAL, TAX], [TOTAL, [TAX[0], "tax 1"]])];
  const failing = [BOTH[0], `failed test.py › ${TAX[0]}`];
  const { found } = await prove(files, { baseline: BOTH, delivery: BOTH, old_tests: failing, new_tests: failing });
  expect(found.tests_bent).toMatchObject([{ test: TAX[0], line: 3, before: "tax 0", after: "tax 1" }]);
});

test("a deleted test does not live on in its namesake, or in any test that is added", async () => {
  const files = [testFile("test.py", [TOTAL, TAX], [TOTAL, ["test_other", "True"]])];
  const { found } = await prove(files, { baseline: BOTH, delivery: [BOTH[0], "passed test.py › test_other"] });
  expect(found.tests_lost).toMatchObject([{ test: TAX[0], line: 3, before: "tax 0" }]);
});

test("where two namesakes become one, the lost test is the one that was not moved", async () => {
  const files = [testFile("test.py", [TOTAL, TAX], [["Vat › test_empty", TAX[1]]])];
  const { found } = await prove(files, { baseline: BOTH, delivery: ["passed test.py › Vat › test_empty"] });
  expect(found.tests_lost).toMatchObject([{ test: TOTAL[0] }]);
});
