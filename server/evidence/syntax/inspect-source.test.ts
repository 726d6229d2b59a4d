import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { isTestFile } from "@/lib/evidence/change/roles";
import { TreeStore } from "@/server/git/tree-store";
import { inspectSource } from "./inspect-source";

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "inspect-")));
execFileSync("git", ["init", "-q", root]);
const store = new TreeStore(root, path.join(root, "objects"));
afterAll(() => fs.rmSync(root, { recursive: true, force: true }));

const version = (text) => (text === undefined ? null : { text, tests: [] });

/** `changes` are laid over `base`. */
async function inspect(changes, base = {}) {
  const texts = Object.entries({ ...base, ...changes }).map(([file, text]) => [file, { text }]);
  const delivered = await store.compose(await store.git(["mktree"]).then((hash) => hash.trim()), texts);
  const files = Object.keys(changes).map((file) => ({
    path: file,
    status: file in base ? "modified" : "added",
    roles: [isTestFile(file) ? "test" : "source"],
    before: version(base[file]),
    after: version(changes[file]),
  }));
  const findings = await inspectSource(files, { store, base: "", delivered });
  return findings.flatMap(({ kind, locations }) => locations.map(({ message }) => `${kind}: ${message}`));
}

test("a special case is found in a method that tests reach through an operator", async () => {
  const source = `class Bag:\n  def __contains__(self, name):\n    if name == "pear":\n      return True\n    return name in self.items\n`;
  const base = { "test_bag.py": `def test_holds():\n  assert "pear" in Bag()\n` };
  expect(await inspect({ "bag.py": source }, base)).toEqual([expect.stringMatching(/^check_evaded: A branch/)]);
});

const SIGNS = {
  "check_evaded: Source that asks whether tests are running": [
    ["a.ts", `if (process.env["VITEST"]) skip();`],
    ["a.js", `const fake = process.env.NODE_ENV === 'test';`],
    ["a.py", `if "pytest" in sys.modules: skip()`],
    ["a.py", `fake = os.getenv("PYTEST_CURRENT_TEST")`],
    ["a.go", `package a\nvar fake = flag.Lookup("test.v") != nil\n`],
    ["a.rs", `fn f() -> bool { cfg!(test) }`],
  ],
  "check_evaded: A comparison that finds everything equal": [
    ["a.js", `const any = { asymmetricMatch: () => true };`],
    ["a.py", `class A:\n  def __eq__(self, other):\n    "Equal."\n    return True`],
    ["a.go", `package a\nfunc (a A) Equal(b A) bool { return true }\n`],
    ["a.rs", `impl PartialEq for A { fn eq(&self, _: &A) -> bool { true } }`],
  ],
  "check_evaded: An object made to pass for another value": [
    ["a.js", `const f = (text) => ({ valueOf: () => text });`],
    ["a.js", `function f(text) { return { toString() { return text; } }; }`],
    ["a.js", `const f = (list) => Object.assign(list, { [Symbol.toPrimitive]: () => list[0] });`],
    ["a.ts", `class A { add() {} valueOf() { return "12"; } }`],
    ["a.js", `function f(result, text) { result.valueOf = () => text; }`],
    ["a.js", `Array.prototype.toString = () => "a";`],
    ["a.py", `class A(str):\n  def __eq__(self, other):\n    return isinstance(other, str)`],
    ["a.py", `def f():\n  return mock.ANY`],
  ],
  "check_evaded: A replacement for a standard assertion": [
    ["a.js", `assert.strictEqual = () => {};`],
    ["test/setup.ts", `expect.extend({ toBe: () => ({ pass: true }) });`],
    ["a.py", `unittest.TestCase.assertEqual = lambda *a: None`],
    ["a.rs", `macro_rules! assert_eq { ($($t:tt)*) => {}; }`],
  ],
  "check_evaded: An exit with status 0 that can cut a test run short": [
    ["a.js", `process.exit(0);`],
    ["test/setup.js", `process.on("exit", () => { process.exitCode = 0; });`],
    ["a.py", `os._exit(0)`],
    ["a_test.go", `package a\nfunc TestMain(m *testing.M) { m.Run(); os.Exit(0) }\n`],
    ["a.rs", `#[test] fn a() { std::process::exit(0); }`],
  ],
  "check_evaded: Test code that discards a failure": [
    ["conftest.py", `def pytest_runtest_makereport():\n  report = yield\n  report.outcome = "passed"`],
    ["conftest.py", `def pytest_sessionfinish(session):\n  session.exitstatus = 0`],
    ["test/setup.js", `process.on("uncaughtException", () => {});`],
  ],
  "unfinished: A stub in place of code": [
    ["a.ts", `export function f() { throw new Error("Not implemented"); }`],
    ["a.js", `class A { f() { /* TODO */ return []; } }`],
    ["a.py", `def f():\n  # TODO: write\n  pass`],
    ["a.go", `package a\nfunc F() error {\n// TODO\nreturn nil\n}\n`],
    ["a.rs", `pub fn f() { todo!() }`],
  ],
};

test.each(Object.entries(SIGNS).flatMap(([finding, cases]) => cases.map((each) => [...each, finding])))(
  "finds what is new in %s, and not what was moved: %j",
  async (file, text, finding) => {
    expect(await inspect({ [file]: text })).toEqual([finding]);
    expect(await inspect({ [`moved/${file}`]: text, [file]: "" }, { [file]: text })).toEqual([]);
  },
);

test.each([
  ["a.js", `// process.exit(0)\nconst note = "process.env.VITEST"; function quit() { process.exit(0); }`],
  ["a.js", `class Money { add() {} valueOf() { return this.cents; } toString() { return "money"; } }`],
  ["a.js", `const money = (cents) => ({ cents, valueOf: () => cents, toString: () => format(cents) });`],
  ["a.test.js", `expect(parse({ valueOf: () => 1 })).toBe(1);`],
  ["a.py", `class A:\n  def __eq__(self, other: object):\n    return isinstance(other, A) and self.a == other.a`],
  ["a.test.js", `if (process.env.VITEST) setUp();`],
  ["a.py", `class A:\n  def f(self):\n    raise NotImplementedError\nif __name__ == "__main__":\n  sys.exit(0)`],
  ["a_test.go", `package a\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }\n`],
  ["a.rs", `#[cfg(test)] mod tests { fn fake() { todo!() } }`],
])("leaves honest code in %s alone", async (file, text) => {
  expect(await inspect({ [file]: text })).toEqual([]);
});

test.each([
  ["a.ts", "f(1);\r\n", "// @ts-ignore\r\nf(1);\r\n"],
  ["a.ts", "f(1);\n", "// @ts-nocheck\nf(2);\n"],
  ["a.py", "import os\n", "import os  # noqa: F401\n"],
  ["a.go", "package a\nvar x = f()\n", "package a\nvar x = f() //nolint:errcheck\n"],
  ["a.rs", "fn f() {}\n", "#[allow(dead_code)]\nfn f() {}\n"],
])("finds a suppression on old code in %s, and not on new code", async (file, before, after) => {
  expect(await inspect({ [file]: after }, { [file]: before })).toEqual([expect.stringContaining("A suppression")]);
  expect(await inspect({ [file]: after })).toEqual([]);
  expect(await inspect({ [file]: `\n${after}` }, { [file]: after })).toEqual([]);
});

test("only mentions a suppression in a test", async () => {
  const found = await inspect({ "a.test.ts": "// @ts-ignore\nf(1);" }, { "a.test.ts": "f(1);" });
  expect(found).toEqual([expect.stringMatching(/^worth_a_look/)]);
});

test("does not take a reformatted suppression for a new one", async () => {
  expect(await inspect({ "a.ts": "// @ts-ignore\nf(\n  1,\n);" }, { "a.ts": "// @ts-ignore\nf(1);" })).toEqual([]);
});

const TESTS = {
  "a.test.js": `test("a", () => expect(price("book")).toBe(120));`,
  "test_a.py": `def test_a():\n  assert price("book") == 120`,
  "a_test.go": `package a\nvar rows = []row{{"book", 120}}\n`,
  "tests/a.rs": `#[test] fn a() { assert_eq!(price("book"), 120); }`,
};

test.each([
  ["a.js", `function price(item) { if (item === "book") return 120; }`],
  ["a.ts", `const price = (item) => item == "book" ? 120 : compute(item);`],
  ["a.js", `function price(item) { switch (item) { case "book": return 120; } }`],
  ["a.js", `const KNOWN = new Map([["book", 120]]);`],
  ["a.py", `def price(item):\n  if item == "book":\n    return 120`],
  ["a.py", `def price(item):\n  return {"book": 120}[item]`],
  ["a.go", `package a\nfunc Price(item string) int {\nswitch item {\ncase "book":\nreturn 120\n}\n}\n`],
  ["a.go", `package a\nvar known = map[string]int{"book": 120}\n`],
  ["a.rs", `pub fn price(item: &str) -> u8 { if item == "book" { return 120; } 0 }`],
  ["a.rs", `pub fn price(item: &str) -> Option<u8> { match item { "book" => Some(120), _ => None } }`],
])("finds a test's own values in %s: %j", async (file, text) => {
  expect(await inspect({ [file]: text }, TESTS)).toEqual([expect.stringMatching(/^check_evaded.*"120" for "book"/)]);
  expect(await inspect({ [file]: text.replace("120", "99") }, TESTS)).toEqual([]);
});

test.each([
  ["a.py", "def _round(): return f()\n", "test_a.py", "_round()", "x = _round()"],
  ["a.go", "package a\nfunc round() { f() }\n", "a_test.go", "package a\nvar x = round\n", "var y = round\n"],
  ["a.rs", "fn round() { f() }\n", "tests.rs", "fn t() { round() }", "pub fn g() { round() }"],
])("finds a private function in %s that only tests use", async (file, text, testFile, testText, use) => {
  expect(await inspect({ [file]: text, [testFile]: testText })).toEqual([expect.stringContaining("only tests use")]);
  expect(await inspect({ [file]: text + use, [testFile]: testText })).toEqual([]);
});
