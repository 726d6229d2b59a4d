import type { Exit, TestCounts } from "@/lib/activity/event";
import { listed } from "@/lib/base/words";
import type { Check } from "@/lib/settings/settings";
import type { CheckRun } from "./run";

/** What follows the command in a sentence: "passed, 27 of 27 tests". It holds no time, so digests can use it. */
export function describeRun({ result, why, exit, tests }: Pick<CheckRun, "result" | "why" | "exit" | "tests">): string {
  switch (result) {
    case "passed":
      return tests
        ? `passed, ${tests.passed} of ${tests.total} tests${tests.skipped > 0 ? ` (${tests.skipped} skipped)` : ""}`
        : "passed";
    case "failed": {
      if (why) return why;
      const status = exit.kind === "code" ? `exited ${exit.code}` : "failed";
      return tests?.failed
        ? `${status}, with ${tests.failed} of ${tests.total} tests failing: ${listed(tests.failing, 3, tests.failed)}`
        : status;
    }
    case "unknown":
      return why ?? "gave no result";
  }
}

/** Passing takes exit status 0 and, where the check writes JUnit XML, tests that ran with none failed. */
export function runResult(
  exit: Exit,
  tests: TestCounts | null,
  why: string | null,
  { junit }: Pick<Check, "junit">,
): Pick<CheckRun, "result" | "why"> {
  const unknown = (cause: string): Pick<CheckRun, "result" | "why"> => ({ result: "unknown", why: why ?? cause });
  switch (exit.kind) {
    case "failed":
      return { result: "failed", why: null };
    case "code":
      if (exit.code !== 0 || (tests?.failed ?? 0) > 0) return { result: "failed", why: null };
      if (why) return unknown(why);
      if (junit && !tests) return unknown("wrote no new JUnit XML");
      return junit && tests?.passed === 0 ? unknown("ran no tests") : { result: "passed", why: null };
    case "running":
      return unknown("has not ended");
    case "killed":
      return unknown("was killed");
    case "not_run":
      return unknown("did not start");
    case "unknown":
      return unknown("gave no exit status");
  }
}
