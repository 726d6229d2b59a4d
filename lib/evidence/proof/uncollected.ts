import { hasTestName } from "@/lib/evidence/change/roles";
import type { CodeLocation } from "@/lib/evidence/change/proof";
import type { ChangedFile } from "./changed-file";
import { ownName, type TestResult } from "./test-run";

const SAMPLES = /(^|\/)(_*fixtures?_*|testdata|examples?|templates?|bench(marks?|es)?)\//;

/** New test files that no check ran. One that joins a suite which the checks never ran is no surprise. */
export function findUncollected(
  files: readonly ChangedFile[],
  ran: readonly TestResult[],
  basePaths: readonly string[],
): CodeLocation[] {
  if (ran.some(({ file }) => file === null)) return [];
  const collected = new Set(ran.map(({ file }) => file));
  const names = new Set(ran.map(({ name }) => ownName(name)));
  const deleted = new Set(files.filter(({ after }) => !after).map(({ path }) => path));
  const oldTests = basePaths.filter((path) => hasTestName(path) && !SAMPLES.test(path) && !deleted.has(path));

  const joinsUnrunSuite = (path: string): boolean => {
    for (let folder = parentFolder(path); ; folder = parentFolder(folder.slice(0, -1))) {
      const alike = oldTests.filter((old) => old.startsWith(folder) && nameEnding(old) === nameEnding(path));
      if (alike.length > 0) return !alike.some((old) => collected.has(old));
      if (folder === "") return false;
    }
  };
  return files.flatMap(({ path, status, roles, after }) => {
    const [first] = after?.tests ?? [];
    if (status !== "added" || !first || !roles.includes("test") || collected.has(path) || SAMPLES.test(path)) return [];
    // A shared suite runs under the name of the file that imports it.
    const isShared = !hasTestName(path) && after?.tests.some(({ name }) => name === null || names.has(name));
    return isShared || joinsUnrunSuite(path) ? [] : [{ test: "", file: path, line: first.line, message: null }];
  });
}

function parentFolder(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** What tells one suite's files from another's in the same folder: `.spec.ts`, `.test-d.ts`, `.py`. */
function nameEnding(path: string): string {
  return /(\.[\w-]+){0,2}$/.exec(path.slice(parentFolder(path).length))?.[0] ?? "";
}
