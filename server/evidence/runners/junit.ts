import fs, { type Stats } from "node:fs";
import path from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { globSync } from "tinyglobby";
import type { TestCounts } from "@/lib/activity/event";
import { errorMessage } from "@/lib/base/words";
import { countTests, type TestResult } from "@/lib/evidence/proof/test-run";
import { ifPresent, readText } from "@/server/system/files";

const MAX_MEGABYTES = 50;

/** Takes a file's absolute path. */
type IsNew = (file: string, stats: Stats) => boolean;

type Element = Record<string, unknown>;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  parseTagValue: false,
  htmlEntities: true,
  removeNSPrefix: true,
});

/** The matching files as they are now, so that what a run writes can be told from what it found. */
export function junitStamps(folder: string, pattern: string): Map<string, string> {
  return new Map(matching(folder, pattern).map(({ file, stats }) => [file, fileStamp(stats)]));
}

export function changedSince(stamps: Map<string, string>): IsNew {
  return (file, stats) => stamps.get(file) !== fileStamp(stats);
}

/** Counts the test cases in the new files, whatever totals their suites declare. Null if no file is new. */
export function readJunit(folder: string, pattern: string, isNew: IsNew): TestCounts | null {
  const tests = readJunitTests(folder, pattern, isNew);
  return tests && countTests(tests);
}

/** The test cases in the new files, each with the absolute path of its own file where the report gives one. */
export function readJunitTests(folder: string, pattern: string | string[], isNew: IsNew): TestResult[] | null {
  const files = matching(folder, pattern).filter(({ file, stats }) => isNew(file, stats));
  const reports = files.flatMap(({ file, stats }) => {
    try {
      const document = parse(file, stats);
      return isSummary(document) ? [] : [casesIn(document, folder)];
    } catch (cause) {
      throw new Error(`${path.relative(folder, file)} cannot be read as JUnit XML: ${errorMessage(cause)}`, { cause });
    }
  });
  return reports.length === 0 ? null : reports.flat();
}

function matching(folder: string, pattern: string | string[]): { file: string; stats: Stats }[] {
  const ignore = ["**/.git/**", ...(pattern.includes("node_modules") ? [] : ["**/node_modules/**"])];
  const found = globSync(pattern, { cwd: folder, absolute: true, dot: true, ignore })
    .toSorted()
    .flatMap((file) => ifPresent(() => ({ file, stats: fs.statSync(file) })) ?? []);
  // A link such as `latest` leads to a report a second time.
  return [...new Map(found.map((each) => [fs.realpathSync.native(each.file), each])).values()];
}

/** Not the inode or its change time: an old report that is only moved, linked or chmodded stays old. */
function fileStamp({ size, mtimeMs }: Stats): string {
  return `${size} ${mtimeMs}`;
}

function parse(file: string, stats: Stats): Element {
  if (stats.size > MAX_MEGABYTES * 1024 * 1024) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  const xml = readText(file);
  // Test output may quote any XML, but only inside CDATA.
  if (xml.replace(/<!\[CDATA\[.*?(?:\]\]>|$)/gs, "").includes("<!ENTITY")) throw new Error("it declares entities");
  const valid = XMLValidator.validate(xml);
  if (valid !== true) throw new Error(`${valid.err.msg} (line ${valid.err.line})`);
  const document = asElement(parser.parse(xml));
  if (!("testsuites" in document || "testsuite" in document || isSummary(document)))
    throw new Error("it holds no test suite");
  return document;
}

/** Maven and TestNG put these beside the reports that they sum up. */
function isSummary(document: Element): boolean {
  return "failsafe-summary" in document || "testng-results" in document;
}

function casesIn(suite: Element, folder: string): TestResult[] {
  const nested = [...childElements(suite, "testsuites"), ...childElements(suite, "testsuite")];
  const elements = childElements(suite, "testcase");
  const own = elements.map((each) => toResult(each, suite, folder));
  const isPytest = suite["@name"] === "pytest" || elements.some(failsOnTeardown);
  return [...(isPytest ? oncePerName(own) : own), ...nested.flatMap((each) => casesIn(each, folder))];
}

function toResult(testCase: Element, suite: Element, folder: string): TestResult {
  const file = testCase["@file"] ?? suite["@file"];
  const [failure] = [testCase.failure, testCase.error].flat().filter((each) => each !== undefined);
  const { "@message": summary, "#text": text = failure } = asElement(failure);
  return {
    file: typeof file === "string" && file ? path.resolve(folder, file) : null,
    name: testName(testCase),
    line: Number(testCase["@line"]) || null,
    status: caseResult(testCase),
    message: [summary, text].find((each): each is string => typeof each === "string" && each !== "") ?? null,
  };
}

function failsOnTeardown(testCase: Element): boolean {
  return childElements(testCase, "error").some((error) => String(error["@message"]).startsWith("failed on teardown"));
}

/** pytest's names are unique, and it lists a test again for a rerun or a failed teardown. A failure stands. */
function oncePerName(cases: TestResult[]): TestResult[] {
  const byName = new Map<string, TestResult>();
  for (const each of cases) if (byName.get(each.name)?.status !== "failed") byName.set(each.name, each);
  return [...byName.values()];
}

function caseResult(testCase: Element): TestResult["status"] {
  // Node runs a todo test and records its failure, which does not fail the run.
  if (childElements(testCase, "skipped").some((skipped) => skipped["@type"] === "todo")) return "skipped";
  if ("failure" in testCase || "error" in testCase) return "failed";
  return "skipped" in testCase || testCase["@status"] === "notrun" ? "skipped" : "passed";
}

function testName({ "@name": name, "@classname": group }: Element): string {
  // Node escapes a quotation mark twice.
  const own = typeof name === "string" && name ? name.replaceAll("&quot;", '"') : "(unnamed)";
  // Node gives every test the class "test", and jest-junit repeats the name there.
  return typeof group === "string" && group !== "test" && !own.startsWith(group) ? `${group} › ${own}` : own;
}

function childElements(parent: Element, tag: string): Element[] {
  return tag in parent ? [parent[tag]].flat().map(asElement) : [];
}

/** The parser gives a string for an element with no attributes or children. */
function asElement(value: unknown): Element {
  return typeof value === "object" ? { ...value } : {};
}
