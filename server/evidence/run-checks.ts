import { randomUUID } from "node:crypto";
import { code, listed } from "@/lib/base/words";
import { contentDigest, contentsTested } from "@/lib/evidence/checks/content";
import type { LedgerFact } from "@/lib/ledger/entry";
import type { Check } from "@/lib/settings/settings";
import { committedContent, workingContent } from "@/server/git/content";
import type { TreeStore } from "@/server/git/tree-store";
import { type Authorship, findAuthoredIgnored } from "./authored";
import { hasStaleOutput, isIncomplete } from "./environment";
import type { Observer } from "./observer";
import { type CheckResult, runCheck, type RunOptions } from "./run-check";
import { type Plan, runOneInScratch, withRunner } from "./run-in-scratch";

type FinishedCheck = Omit<Extract<LedgerFact, { type: "check" }>, "type" | "task"> & { output: string };

export interface CheckJob extends RunOptions {
  checks: [name: string, check: Check][];
  observer: Observer;
  /** Holds the commit, if the repository does not. */
  store?: TreeStore;
  /** Tells which ignored files are the author's. Null where no commit is owed, so that none can be missing from it. */
  authorship: Authorship | null;
  /** Called as each check ends, so that a later kill loses nothing. */
  onOutcome: (outcome: FinishedCheck, result: CheckResult) => Promise<void>;
}

/**
 * Runs on the working files, and ties each result to what they held before and after. Where the worktree lacks files
 * or packages, a scratch checkout of those files stands in for it.
 */
export async function runInWorktree(job: CheckJob, worktree: string): Promise<void> {
  const { repository } = job.observer;
  const content = (): ReturnType<typeof workingContent> =>
    workingContent(worktree, job.observer.again().repository, job.settings);
  const plan = await planFor(job, worktree, null);
  const needsScratch = repository !== null && (await isIncomplete(worktree, repository));
  let before = await content();
  const record = async (name: string, check: Check, result: CheckResult): Promise<void> => {
    const after = await content();
    await job.onOutcome(toOutcome(name, check, result, contentsTested(before, after), null), result);
    before = after;
  };
  if (needsScratch) {
    // All run on one snapshot, whatever happens to the worktree meanwhile.
    const first = before;
    return runAllInScratch(job, plan, (...outcome) => {
      before = first;
      return record(...outcome);
    });
  }
  for (const [name, check] of job.checks) {
    if (job.signal?.aborted) return;
    let result = await runCheck(check, { folder: worktree, env: {}, gaps: [] }, job);
    if (result.lacksEnvironment && repository && job.settings.setup)
      result = await runOneInScratch(check, job, { ...plan, setup: "always" }, plan.authored);
    else if (result.result === "passed" && plan.authored.length > 0) result = await confirm(result, check, job, plan);
    if (result.result === "passed" && repository && (await hasStaleOutput(worktree, repository))) {
      const without = await runOneInScratch(check, { ...job, onOutput: undefined }, plan, []);
      if (without.needsStale) result = without;
    }
    await record(name, check, result);
  }
}

/** Runs in a scratch checkout of a commit, with the environment of the author's worktree. */
export async function runInCheckout(job: CheckJob, commit: string, worktree: string): Promise<void> {
  const { observer, settings } = job;
  const contents = observer.repository
    ? [contentDigest(await committedContent(commit, observer.repository, settings))]
    : [];
  await runAllInScratch(job, await planFor(job, worktree, commit), (name, check, result) =>
    job.onOutcome(toOutcome(name, check, result, contents, commit), result),
  );
}

async function planFor(
  { authorship, observer, store }: CheckJob,
  worktree: string,
  commit: string | null,
): Promise<Plan> {
  const authored = authorship && observer.repository ? await findAuthoredIgnored(worktree, authorship) : [];
  return { commit, worktree, store, authored, setup: "if needed" };
}

async function runAllInScratch(
  job: CheckJob,
  plan: Plan,
  record: (name: string, check: Check, result: CheckResult) => Promise<void>,
): Promise<void> {
  await withRunner(job, plan, plan.authored, async (run, wasSetUp) => {
    for (const [name, check] of job.checks) {
      if (job.signal?.aborted) return;
      let result = await run(check);
      if (result.lacksEnvironment && job.settings.setup && !wasSetUp)
        result = await runOneInScratch(check, job, { ...plan, setup: "always" }, plan.authored);
      if (result.result === "failed" && plan.authored.length > 0)
        result = (await blameAuthored(result, check, job, plan)) ?? result;
      await record(name, check, result);
    }
  });
}

/** A pass on the working files stands only if it does not need the ignored files that the author made. */
async function confirm(passed: CheckResult, check: Check, job: CheckJob, asked: Plan): Promise<CheckResult> {
  const plan: Plan = { ...asked, setup: "never" };
  const without = await runOneInScratch(check, job, plan, plan.authored);
  if (without.result === "passed") return passed;
  const files = listed(plan.authored.map(code));
  const why = `passed, but could not be tried without ${files}, which git ignores. Commit or remove what is yours`;
  return (await blameAuthored(without, check, job, plan)) ?? { ...without, result: "unknown", why };
}

/** Names the author's ignored files, if the check passes with them. */
async function blameAuthored(
  without: CheckResult,
  check: Check,
  job: CheckJob,
  plan: Plan,
): Promise<CheckResult | null> {
  if (without.exit.kind !== "code" || (await runOneInScratch(check, job, plan, [])).result !== "passed") return null;
  const why = `needs ${listed(plan.authored.map(code))}, which git ignores, so the commit lacks it`;
  return { ...without, result: "failed", why };
}

function toOutcome(
  name: string,
  check: Check,
  { exit, why, output, durationMs, tests, result }: CheckResult,
  contents: string[],
  commit: string | null,
): FinishedCheck {
  const ran = { exit, why, output, durationMs, tests, result };
  return { run: randomUUID(), name, command: check.run, cwd: check.cwd, contents, commit, ...ran };
}
