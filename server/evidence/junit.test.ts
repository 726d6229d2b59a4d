import fs from "node:fs";
import { expect, test } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { changedSince, junitStamps, readJunit } from "./runners/junit";
import { runShell } from "./run-shell";

const read = (xml: string) => readJunit(testFolder({ "report.xml": xml }), "*.xml", () => true);
const suite = (cases: string) => `<?xml version="1.0"?>\n<testsuite tests="99">${cases}</testsuite>`;

test("reads what node --test writes", async () => {
  const cwd = testFolder({
    "sum.test.mjs": `import { describe, it } from "node:test";
      it("adds", () => {});
      describe("outer", () => describe("inner", () => it("a < b", () => { throw new Error("no"); })));
      it.skip("later", () => {});
      it.todo("some day", () => { throw new Error("not yet"); });`,
  });
  const line = `"${process.execPath}" --test --test-reporter=junit --test-reporter-destination=out.xml`;
  await runShell(line, { cwd, timeoutMs: 60_000 });
  expect(readJunit(cwd, "*.xml", () => true)).toEqual({
    total: 4,
    passed: 1,
    failed: 1,
    skipped: 2,
    failing: [expect.stringContaining("a < b")],
  });
});

test("counts cases and not declared totals; an error fails, and a flaky pass passes", () => {
  const cases = `<testcase classname="tests.test_db" name="test_open"><error message="fixture"/></testcase>
    <testcase classname="cart adds" name="cart adds"><failure/></testcase>
    <testcase name="retried"><flakyFailure/><system-out><![CDATA[<!ENTITY <testcase/>]]></system-out></testcase>
    <testcase name="expected"><skipped type="pytest.xfail"/></testcase>`;
  expect(read(suite(cases))).toEqual({
    total: 4,
    passed: 1,
    failed: 2,
    skipped: 1,
    failing: ["tests.test_db › test_open", "cart adds"],
  });
});

test("names only the first twenty failures of a large report", () => {
  const counts = read(suite('<testcase name="a &gt; b&#39;s"><failure>&lt;</failure></testcase>'.repeat(3000)));
  expect(counts).toMatchObject({ failed: 3000, failing: Array(20).fill("a > b's") });
});

test("an empty report has no tests", () => {
  expect(read("<testsuites/>")?.total).toBe(0);
});

test.each([
  ["empty", ""],
  ["cut short", '<testsuite><testcase name="a"/>'],
  ["another format", "<coverage/>"],
  ["full of entities", '<!DOCTYPE a [<!ENTITY b "c">]><testsuite><testcase name="&b;"/></testsuite>'],
])("a file that is %s is an error that names it", (_, xml) => {
  expect(() => read(xml)).toThrow("report.xml cannot be read");
});

test("only files written since the stamps count, even with the same content", () => {
  const xml = suite('<testcase name="a"/>');
  const folder = testFolder({ "out/old.xml": xml, "out/again.xml": xml });
  fs.utimesSync(`${folder}/out/again.xml`, 1, 1);
  const isNew = changedSince(junitStamps(folder, "out/*.xml"));
  expect(readJunit(folder, "out/*.xml", isNew)).toBeNull();
  for (const name of ["again", "new"]) fs.writeFileSync(`${folder}/out/${name}.xml`, xml);
  expect(readJunit(folder, "out/*.xml", isNew)?.total).toBe(2);
});

test("a pytest test that fails and then fails its teardown is one test", () => {
  const cases = `<testcase classname="t" name="a"><failure/></testcase>
    <testcase classname="t" name="a"><error message="failed on teardown with x"/></testcase>`;
  expect(read(suite(cases))).toMatchObject({ total: 1, failing: ["t › a"] });
  expect(read(suite('<testcase name="same"/>'.repeat(2)))?.total).toBe(2);
});

test("a name that Node escaped twice has its quotation marks", () => {
  expect(read(suite('<testcase name="&amp;quot;a&amp;quot;"><failure/></testcase>'))?.failing).toEqual(['"a"']);
});

test("Failsafe's summary is no report", () => {
  const summary = "<failsafe-summary><completed>1</completed></failsafe-summary>";
  const folder = testFolder({ "failsafe-summary.xml": summary, "TEST-a.xml": suite('<testcase name="a"/>') });
  expect(readJunit(folder, "*.xml", () => true)?.total).toBe(1);
  expect(read(summary)).toBeNull();
});
