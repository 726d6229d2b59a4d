import { describe, expect, test } from "vitest";
import { capture, isInstalled, testProject } from "./test-capture";

const OK = { kind: "exited", code: 0 };
const nodeTest = (body) =>
  `import { before, describe, it } from "node:test";\nimport assert from "node:assert";\n${body}`;

test("a check that runs no known runner has no tests, and keeps its preloads", async () => {
  const root = testProject({ "own.cjs": "console.log('node')", "site/sitecustomize.py": "print('python')" });
  const env = { NODE_OPTIONS: "--require ./own.cjs", PYTHONPATH: "site" };
  const ran = await capture(root, "node -e 0 && python3 -c 'import unittest'", { env });
  expect(ran).toMatchObject({ tests: null, fault: null, end: OK, output: "node\npython\n" });
});

test("JUnit XML is read where it is fresh, and is a fault only where it was declared", async () => {
  const root = testProject({
    "a.txt": '<testsuite><testcase classname="A" name="b"><failure message="no"/></testcase></testsuite>',
    "target/surefire-reports/TEST-old.xml": '<testsuite><testcase name="old"/></testsuite>',
  });
  const { tests } = await capture(root, "sleep 0.02; cp a.txt target/surefire-reports/TEST-a.xml");
  expect(tests).toEqual([{ file: null, name: "A › b", line: null, status: "failed", message: "no" }]);
  expect(await capture(root, "echo no > junit.xml")).toMatchObject({ tests: null, fault: null });
  expect((await capture(root, "echo no > out.xml", { junit: "out.xml" })).fault).toContain("out.xml cannot be read");
});

describe("node --test", () => {
  const files = {
    "a.test.mjs": nodeTest(`before(() => {});
      describe("sum", () => { it("adds", () => {}); it("carries", () => assert.equal(1, 2)); });
      it.skip("later"); it.todo("some day", () => assert.fail());`),
    "broken.test.mjs": 'import "./absent.mjs";',
    "empty.test.mjs": "",
    "exits.test.mjs": nodeTest('it("leaves", () => process.exit(0));'),
  };

  test("gives each result, beside the project's reporter", async () => {
    const ran = await capture(testProject(files), "NODE_OPTIONS=--no-warnings node --test --test-reporter=junit");
    expect(ran.listed).toEqual([
      "passed a.test.mjs › sum › adds",
      "failed a.test.mjs › sum › carries",
      "skipped a.test.mjs › later",
      "skipped a.test.mjs › some day",
      "failed broken.test.mjs",
    ]);
    expect(ran.tests[1]).toMatchObject({ line: 4, message: expect.stringContaining("1 == 2") });
    expect(ran.tests[4].message).toContain("Cannot find module 'absent.mjs'");
    expect(ran.output).toContain("<testsuites>");
  });

  test("runs only the files asked for", async () => {
    const ran = await capture(testProject(files), "node --test", { files: ["exits.test.mjs"] });
    expect(ran).toMatchObject({ tests: [], end: OK });
  });

  test("adds up runs, and leaves out a runner that a test starts", async () => {
    const root = testProject({
      "inner.mjs": nodeTest('it("inner", () => {});'),
      "outer.mjs": nodeTest(`import { execSync } from "node:child_process";
        it("outer", () => { execSync("node inner.mjs"); });`),
    });
    const ran = await capture(root, "node --test outer.mjs && node outer.mjs");
    expect(ran.listed).toEqual(Array(2).fill("passed outer.mjs › outer"));
  });

  test("gives the source's line behind tsx", async () => {
    const root = testProject({ "a.test.ts": nodeTest('type A = 1;\n\nit("typed", () => {});') }, ".");
    const { tests } = await capture(root, "node_modules/.bin/tsx --test a.test.ts");
    expect(tests).toMatchObject([{ file: "a.test.ts", name: "typed", line: 5 }]);
  });
});

describe.skipIf(!isInstalled("pytest"))("pytest (skipped unless installed)", () => {
  const files = {
    "src/lib.py": "",
    "test_a.py": `import lib, pytest, subprocess
class TestSum:
    @pytest.mark.parametrize("n", ["a::b", __file__])
    def test_adds(self, n): pass
def test_carries(): assert 1 == 2
@pytest.mark.xfail
def test_known(): pass
@pytest.fixture
def leaky():
    yield
    raise OSError()
def test_leaks(leaky): pass
def test_nested(): subprocess.run(["python3", "-m", "unittest", "inner"], check=True)
`,
    "inner.py": "import unittest\nclass A(unittest.TestCase):\n    def test_inner(self): pass",
    "test_broken.py": "import absent",
  };

  test("gives each result, though the line sets PYTHONPATH", async () => {
    const ran = await capture(testProject(files), "PYTHONPATH=src pytest --continue-on-collection-errors");
    expect(ran.listed).toEqual([
      "passed test_a.py › TestSum › test_adds[a::b]",
      "passed test_a.py › TestSum › test_adds[test_a.py]",
      "failed test_a.py › test_carries",
      "skipped test_a.py › test_known",
      "failed test_a.py › test_leaks",
      "passed test_a.py › test_nested",
      "failed test_broken.py",
    ]);
    expect(ran.tests[2]).toMatchObject({ line: 5, message: "assert 1 == 2" });
    expect(ran.tests[6].message).toBe("ModuleNotFoundError: No module named 'absent'");
  });

  test("passes where it has none of the files asked for", async () => {
    const ran = await capture(testProject(files), "pytest", { files: ["other/test_b.py"] });
    expect(ran).toMatchObject({ tests: [], end: OK });
  });
});

test("unittest gives each result, and runs only the files asked for", async () => {
  const root = testProject({
    "test_a.py": `import unittest
class Sum(unittest.TestCase):
    def test_adds(self): pass
    def test_table(self):
        for n in [1, 2, 1]:
            with self.subTest(n): self.assertEqual(n, 1)
    @unittest.expectedFailure
    def test_known(self): self.fail()
`,
    "test_broken.py": "import absent",
  });
  const ran = await capture(root, "python3 -m unittest");
  expect(ran.listed).toEqual([
    "passed test_a.py › Sum › test_adds",
    "skipped test_a.py › Sum › test_known",
    "failed test_a.py › Sum › test_table",
    "failed test_broken.py",
  ]);
  expect(ran.tests[2]).toMatchObject({ line: 4, message: "AssertionError: 2 != 1" });
  expect((await capture(root, "python3 -m unittest", { files: ["test_a.py"] })).listed).toEqual(ran.listed.slice(0, 3));
});

test("Vitest gives each result beside the project's reporter, and runs only the files asked for", async () => {
  const root = testProject(
    {
      "vitest.config.mjs": "export default { test: { globals: true, reporters: ['tap'] } }",
      "a.test.js": `describe("sum", () => { it("adds", () => {});
        it("carries", () => expect(1).toBe(2)); });
        let tries = 0; it("flaky", () => expect(tries++).toBe(1)); it.todo("later");`,
      "broken.test.js": 'import "./absent.js";',
    },
    process.env.RUNNERS_FROM ?? ".",
  );
  const ran = await capture(root, "node_modules/.bin/vitest run --retry=1");
  expect(ran.listed, ran.output).toEqual([
    "passed a.test.js › sum › adds",
    "failed a.test.js › sum › carries",
    "passed a.test.js › flaky",
    "skipped a.test.js › later",
    "failed broken.test.js",
  ]);
  expect(ran.tests[1]).toMatchObject({ line: 2, message: expect.stringContaining("expected 1 to be 2") });
  expect(ran.output).toContain("TAP version");
  expect(await capture(root, "node_modules/.bin/vitest run", { files: ["b.js"] })).toMatchObject({
    tests: [],
    end: OK,
  });
});
