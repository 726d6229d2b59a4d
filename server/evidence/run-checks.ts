import { randomUUID } from "node:crypto";
import path from "node:path";
import type { TestCounts } from "@/lib/activity/event";
import { errorMessage } from "@/lib/base/words";
import { contentDigest, contentsTested } from "@/lib/evidence/checks/content";
import { runResult } from "@/lib/evidence/checks/result";
import type { LedgerFact } from "@/lib/ledger/entry";
import type { Check, Settings } from "@/lib/settings/settings";
import { committedContent, workingContent } from "@/server/git/content";
import { inFreshCheckout } from "./checkout";
import { changedSince, junitStamps, readJunit } from "./junit";
import type { Observer } from "./observer";
import { runShell, type ShellResult } from "./run-shell";

const SETUP_LIMIT_MS = 30 * 60 * 1000;

type FinishedCheck = Omit<Extract<LedgerFact, { type: "check" }>, "type" | "task"> & { output: string };

export interface CheckJob {
  checks: [name: string, check: Check][];
  settings: Settings;
  observer: Observer;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
  /** Called as each check ends, so that a later kill loses nothing. */
  onOutcome: (outcome: FinishedCheck) => Promise<void>;
}

/** Runs on the working files, and ties each result to what they held before and after. */
export async function runInWorktree(job: CheckJob, worktree: string): Promise<void> {
  const content = (): ReturnType<typeof workingContent> =>
    workingContent(worktree, job.observer.again().repository, job.settings);
  for (const [name, check] of job.checks) {
    if (job.signal?.aborted) return;
    const before = await content();
    const result = await runCheck(check, worktree, job);
    await job.onOutcome(toOutcome(name, check, result, contentsTested(before, await content()), null));
  }
}

/** Runs in a clean checkout, after the project's set-up. If that fails, no check has a result. */
export async function runInCheckout(job: CheckJob, commit: string): Promise<void> {
  const { observer, settings } = job;
  const contents = observer.repository
    ? [contentDigest(await committedContent(commit, observer.repository, settings))]
    : [];
  await inFreshCheckout(observer.root, commit, async (folder) => {
    const setup = settings.setup ? await announced(settings.setup, folder, SETUP_LIMIT_MS, job) : null;
    const isReady = !setup || (setup.exit.kind === "code" && setup.exit.code === 0);
    for (const [name, check] of job.checks) {
      if (job.signal?.aborted) return;
      const result = isReady ? await runCheck(check, folder, job) : notRun(setup);
      await job.onOutcome(toOutcome(name, check, result, contents, commit));
    }
  });
}

type CheckResult = ShellResult & { tests: TestCounts | null };

async function runCheck({ run, cwd, junit, timeout }: Check, root: string, job: CheckJob): Promise<CheckResult> {
  const folder = path.join(root, cwd);
  const stamps = junit ? junitStamps(folder, junit) : null;
  const result = await announced(run, folder, timeout * 1000, job);
  try {
    return { ...result, tests: junit && stamps ? readJunit(folder, junit, changedSince(stamps)) : null };
  } catch (error) {
    return { ...result, tests: null, why: result.why ?? `left JUnit XML that cannot be read (${errorMessage(error)})` };
  }
}

function announced(line: string, cwd: string, timeoutMs: number, { signal, onOutput }: CheckJob): Promise<ShellResult> {
  onOutput?.(`$ ${line}\n`);
  return runShell(line, { cwd, timeoutMs, signal, onOutput });
}

function notRun({ exit, why, output }: ShellResult): CheckResult {
  const ending = exit.kind === "code" ? `exited ${exit.code}` : (why ?? "failed");
  return {
    exit: { kind: "not_run" },
    why: `did not start, as the set-up ${ending}`,
    output,
    durationMs: 0,
    tests: null,
  };
}

function toOutcome(
  name: string,
  check: Check,
  result: CheckResult,
  contents: string[],
  commit: string | null,
): FinishedCheck {
  const verdict = runResult(result.exit, result.tests, result.why, check);
  return { run: randomUUID(), name, command: check.run, cwd: check.cwd, contents, commit, ...result, ...verdict };
}
