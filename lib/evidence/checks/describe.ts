import { listed } from "@/lib/base/words";
import type { CheckRun } from "./run";

/** What follows the command in a sentence: "passed, 27 of 27 tests". It holds no time, so digests can use it. */
export function describeRun({ result, why, exit, tests }: Pick<CheckRun, "result" | "why" | "exit" | "tests">): string {
  switch (result) {
    case "passed":
      return tests
        ? `passed, ${tests.passed} of ${tests.total} tests${tests.skipped > 0 ? ` (${tests.skipped} skipped)` : ""}`
        : "passed";
    case "failed": {
      const status = exit.kind === "code" ? `exited ${exit.code}` : "failed";
      return tests?.failed
        ? `${status}, with ${tests.failed} of ${tests.total} tests failing: ${listed(tests.failing)}`
        : status;
    }
    case "unknown":
      return why ?? "gave no result";
  }
}
