import { groupedBy } from "@/lib/base/lists";
import type { ChangedFile } from "./changed-file";
import { changedLines, findDefinition, findSuccessor } from "./findings";
import { ownName, testId, type TestResult } from "./test-run";

/** The share of a test's names and literals that must turn up in what was written, for it to live on there. */
const KEPT_SHARE = 0.8;

/** The tests that ran at the base and no longer do, less those that were moved, renamed or merged into a table. */
export function findLostTests(
  base: readonly TestResult[],
  delivered: readonly TestResult[],
  files: readonly ChangedFile[],
): TestResult[] {
  const [before = [], now = []] = [base, delivered].map((tests) => tests.filter(hasRun));
  const skipped = new Set(delivered.filter(({ status }) => status === "skipped").map(testId));
  // Of two namesakes with one successor, that which reads more like it is the one that moved.
  const likeness = new Map(before.map((test) => [test, likenessToSuccessor(test, files)]));
  before.sort((a, b) => (likeness.get(b) ?? 0) - (likeness.get(a) ?? 0));
  const [notMoved, fresh] = [onlyIn(before, now), onlyIn(now, before)];
  const written = writtenWords(files, fresh);

  const livesOn = (test: TestResult): boolean => {
    const file = files.find(({ path }) => path === test.file);
    if (skipped.has(testId(test))) return false;
    const definition = findDefinition(test, file?.before);
    // A row of a table has no text of its own. It was reworded if the file runs as many as before.
    if (!definition || findSuccessor(test, file)) return countIn(test, fresh) >= countIn(test, notMoved);
    const words = [...new Set(definition.words)];
    return words.length > 0 && words.filter((word) => written.includes(word)).length >= KEPT_SHARE * words.length;
  };
  const lost = new Set(notMoved.filter((test) => !livesOn(test)));
  return base.filter((test) => lost.has(test));
}

/** The tests that `others` lack. One that keeps its own name in another file or suite was moved. */
export function onlyIn(tests: readonly TestResult[], others: readonly TestResult[]): TestResult[] {
  return without(without(tests, others, testId), without(others, tests, testId), ({ name }) => ownName(name));
}

function likenessToSuccessor(test: TestResult, files: readonly ChangedFile[]): number {
  const words = findDefinition(test, files.find(({ path }) => path === test.file)?.before)?.words;
  if (!words?.length) return 0;
  const kept = new Set(files.flatMap(({ after }) => findDefinition(test, after)?.words ?? []));
  return words.filter((word) => kept.has(word)).length / Math.max(words.length, kept.size);
}

function hasRun({ name, status }: TestResult): boolean {
  return name !== "" && status !== "skipped";
}

function countIn({ file }: TestResult, tests: readonly TestResult[]): number {
  return tests.filter((test) => test.file === file).length;
}

/** Each of `others` cancels one test with its key, since names repeat. */
function without(
  tests: readonly TestResult[],
  others: readonly TestResult[],
  key: (test: TestResult) => string,
): TestResult[] {
  const spare = groupedBy(others, key);
  return tests.filter((test) => !spare.get(key(test))?.pop());
}

/** The text of the tests that are new and ran, and whatever else was added to their files. */
function writtenWords(files: readonly ChangedFile[], fresh: readonly TestResult[]): string {
  return files
    .flatMap(({ path, before, after }) => {
      const own = fresh.filter(({ file }) => file === path);
      if (own.length === 0 || !after) return [];
      const bodies = own.map((test) => findDefinition(test, after));
      // A table's loop is no new text where it was there already.
      const loops = bodies.includes(undefined) ? after.tests.filter(({ name }) => name === null) : [];
      return [changedLines(before?.text ?? "", after.text).after, ...[...bodies, ...loops].map((body) => body?.text)];
    })
    .join("\n");
}
