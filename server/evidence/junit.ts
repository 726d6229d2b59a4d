import fs, { type Stats } from "node:fs";
import path from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { globSync } from "tinyglobby";
import type { TestCounts } from "@/lib/activity/event";
import { errorMessage } from "@/lib/base/words";
import { ifPresent, readText } from "@/server/system/files";

const MAX_MEGABYTES = 50;
const MAX_FAILING_NAMES = 20;

/** Takes a file's absolute path. */
type IsNew = (file: string, stats: Stats) => boolean;

interface TestCase {
  name: string;
  result: "passed" | "failed" | "skipped";
}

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
  const files = matching(folder, pattern).filter(({ file, stats }) => isNew(file, stats));
  if (files.length === 0) return null;
  const cases = files.flatMap(({ file, stats }) => {
    try {
      return casesIn(parse(file, stats));
    } catch (cause) {
      throw new Error(`${path.relative(folder, file)} cannot be read as JUnit XML: ${errorMessage(cause)}`, { cause });
    }
  });
  const namesWith = (result: TestCase["result"]): string[] =>
    cases.filter((each) => each.result === result).map((each) => each.name);
  const failing = namesWith("failed");
  return {
    total: cases.length,
    passed: namesWith("passed").length,
    failed: failing.length,
    skipped: namesWith("skipped").length,
    failing: failing.slice(0, MAX_FAILING_NAMES),
  };
}

function matching(folder: string, pattern: string): { file: string; stats: Stats }[] {
  const ignore = ["**/.git/**", ...(pattern.includes("node_modules") ? [] : ["**/node_modules/**"])];
  return globSync(pattern, { cwd: folder, absolute: true, dot: true, ignore })
    .toSorted()
    .flatMap((file) => ifPresent(() => ({ file, stats: fs.statSync(file) })) ?? []);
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
  if (!("testsuites" in document || "testsuite" in document)) throw new Error("it holds no test suite");
  return document;
}

function casesIn(suite: Element): TestCase[] {
  const nested = [...childElements(suite, "testsuites"), ...childElements(suite, "testsuite")];
  return [
    ...childElements(suite, "testcase").map((each) => ({ name: testName(each), result: caseResult(each) })),
    ...nested.flatMap(casesIn),
  ];
}

function caseResult(testCase: Element): TestCase["result"] {
  // Node runs a todo test and records its failure, which does not fail the run.
  if (childElements(testCase, "skipped").some((skipped) => skipped["@type"] === "todo")) return "skipped";
  if ("failure" in testCase || "error" in testCase) return "failed";
  return "skipped" in testCase || testCase["@status"] === "notrun" ? "skipped" : "passed";
}

function testName({ "@name": name, "@classname": group }: Element): string {
  const own = typeof name === "string" && name ? name : "(unnamed)";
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
