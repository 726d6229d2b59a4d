import type { Exit, TestCounts } from "@/lib/activity/event";

export const MAX_FAILING_NAMES = 20;
/** npm and pnpm name each script, its folder and its command before they run it. */
const SCRIPT_BANNER = /^> \S.*\n> \S.*\n+/gm;

export interface TestResult {
  /** From the project root. Null where the runner does not say. */
  file: string | null;
  /** Its suites and its own name, joined by " › ". Empty for a file that failed to load or compile. */
  name: string;
  line: number | null;
  status: "passed" | "failed" | "skipped";
  message: string | null;
  /** Its file runs apart from the others, so none of them can patch the code that it tests. */
  isIsolated?: boolean;
}

/** One run of one check, on whichever content. */
export interface TestRun {
  result: "passed" | "failed" | "unknown";
  /** Why the result is unknown, worded to follow the command's name. */
  why: string | null;
  exit: Exit;
  /** Null where no known runner ran. */
  tests: TestResult[] | null;
  output: string;
  /** It passes only with build output that was made from other source. */
  needsStale?: boolean;
}

export function testId({ file, name }: Pick<TestResult, "file" | "name">): string {
  return [file, name].filter(Boolean).join(" › ");
}

export function ownName(name: string): string {
  return name.split(" › ").at(-1) ?? name;
}

export function countTests(tests: readonly TestResult[]): TestCounts {
  const withStatus = (wanted: TestResult["status"]): TestResult[] => tests.filter(({ status }) => status === wanted);
  const failed = withStatus("failed");
  return {
    total: tests.length,
    passed: withStatus("passed").length,
    failed: failed.length,
    skipped: withStatus("skipped").length,
    failing: failed.slice(0, MAX_FAILING_NAMES).map((test) => test.name || testId(test)),
  };
}

/** What failed in a run. Where it names no test, that is the whole check, which has neither file nor name. */
export function listFailures({ result, tests, output }: TestRun): TestResult[] {
  const failed = tests?.filter(({ status }) => status === "failed") ?? [];
  if (failed.length > 0 || result !== "failed") return failed;
  const message = output.replace(SCRIPT_BANNER, "").trim().split("\n").slice(-15).join("\n");
  return [{ file: null, name: "", line: null, status: "failed", message }];
}

/** Tells whether a test, a file or the whole check failed in a run. A test fails with the file that holds it. */
export function failureFinder(run: TestRun): (test: TestResult) => TestResult | undefined {
  const failures = listFailures(run);
  const byId = new Map(failures.map((failure) => [testId(failure), failure]));
  const reported = new Set(run.tests?.map(testId));
  return (test) => {
    if (!test.name) return failures.find(({ file }) => !test.file || !file || file === test.file);
    const id = testId(test);
    return reported.has(id) ? byId.get(id) : (byId.get(test.file ?? "") ?? byId.get(""));
  };
}

export function listPassed({ tests }: TestRun): TestResult[] {
  return tests?.filter(({ status }) => status === "passed") ?? [];
}
