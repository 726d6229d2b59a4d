import path from "node:path";
import type { TestCounts } from "@/lib/activity/event";
import { listed } from "@/lib/base/words";
import { runResult } from "@/lib/evidence/checks/result";
import type { CheckRun } from "@/lib/evidence/checks/run";
import type { Check, Settings } from "@/lib/settings/settings";
import type { Scratch } from "@/server/evidence/scratch/scratch";
import { missingEnvironment } from "./environment";
import { runShell, type ShellResult } from "./run-shell";

import { countTests, type TestResult } from "@/lib/evidence/proof/test-run";
import type { LinesRun } from "@/server/evidence/runners/coverage";

export interface RunOptions {
  settings: Settings;
  /** The test files that matter, where a runner can leave the others out. */
  files?: string[] | null;
  coverage?: boolean;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export interface CheckResult extends ShellResult {
  result: CheckRun["result"];
  tests: TestCounts | null;
  results: TestResult[] | null;
  /** The project's folder where it ran. */
  folder?: string;
  linesRun?: LinesRun;
  lacksEnvironment?: boolean;
  /** It passes only with build output that was made from other source. */
  needsStale?: boolean;
}

/** Runs one check in one folder, and learns each test's result. */
export async function runCheck(
  check: Check,
  place: Pick<Scratch, "folder" | "env" | "gaps">,
  options: RunOptions,
): Promise<CheckResult> {
  const { run, cwd, junit, timeout } = check;
  const folder = path.join(place.folder, cwd);
  const { captureTests } = await import("@/server/evidence/runners/capture");
  const {
    tests: results,
    fault,
    ...ran
  } = await captureTests(
    { root: place.folder, folder, env: place.env, junit, files: options.files ?? null, coverage: options.coverage },
    (env) => {
      options.onOutput?.(`$ ${run}\n`);
      return runShell(run, {
        cwd: folder,
        env,
        timeoutMs: timeout * 1000,
        signal: options.signal,
        onOutput: options.onOutput,
      });
    },
  );
  const tests = results && countTests(results);
  const result = {
    ...ran,
    tests,
    results,
    folder: place.folder,
    ...runResult(ran.exit, tests, ran.why ?? fault, check),
  };
  if (result.result !== "failed" || tests?.passed) return result;
  const missing = missingEnvironment(run, folder, ran.output);
  if (missing) return { ...result, result: "unknown", why: missing, lacksEnvironment: true };
  return place.gaps.length > 0
    ? { ...result, result: "unknown", why: `did not pass in a checkout where ${listed(place.gaps)}` }
    : result;
}
