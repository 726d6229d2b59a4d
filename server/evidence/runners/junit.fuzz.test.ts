import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readJunit } from "./junit";

const RUNS = { seed: 1, numRuns: 100 };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const CHILDREN = {
  passed: "<system-out><![CDATA[<failure/></testcase>]]></system-out>",
  failed: '<failure message="no"/>',
  skipped: "<skipped/>",
};
const name = fc.stringMatching(/^[a-z退][a-z退 <>&"'/0-9;#]{0,12}[a-z]$/);
const suites = fc.array(fc.array(fc.record({ name, result: fc.constantFrom(...Object.keys(CHILDREN)) })), {
  maxLength: 4,
});

const escaped = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const caseOf = (each) => `<testcase name="${escaped(each.name)}">${CHILDREN[each.result]}</testcase>`;
const suiteOf = (cases) => `<testsuite tests="99">${cases.map(caseOf).join("\r\n")}</testsuite>`;
const reportOf = (all) => `<?xml version="1.0"?><testsuites>${all.map(suiteOf).join("")}</testsuites>`;

function read(xml) {
  fs.writeFileSync(path.join(folder, "junit.xml"), xml);
  return readJunit(folder, "junit.xml", () => true);
}

test("a report gives the counts and failing names of its cases", () => {
  fc.assert(
    fc.property(suites, (all) => {
      const named = (result) => all.flat().flatMap((each) => (each.result === result ? [each.name] : []));
      expect(read(reportOf(all))).toEqual({
        total: all.flat().length,
        passed: named("passed").length,
        failed: named("failed").length,
        skipped: named("skipped").length,
        failing: named("failed").slice(0, 20),
      });
    }),
    RUNS,
  );
});

test("a report that is cut short anywhere is never counted", () => {
  fc.assert(
    fc.property(suites, fc.nat(), (all, length) => {
      const xml = reportOf(all);
      expect(() => read(xml.slice(0, length % xml.length))).toThrow("junit.xml cannot be read as JUnit XML");
    }),
    RUNS,
  );
});
