import { randomUUID } from "node:crypto";
import path from "node:path";
import type { TestCounts } from "@/lib/activity/event";
import { code, errorMessage, listed } from "@/lib/base/words";
import { isEnvFile } from "@/lib/evidence/change/ignored";
import { contentDigest, contentsTested } from "@/lib/evidence/checks/content";
import { runResult } from "@/lib/evidence/checks/result";
import type { CheckRun } from "@/lib/evidence/checks/run";
import type { LedgerFact } from "@/lib/ledger/entry";
import type { Check, Settings } from "@/lib/settings/settings";
import type { Loan } from "@/server/evidence/scratch/loans";
import { inScratch, type Scratch, ScratchError } from "@/server/evidence/scratch/scratch";
import { committedContent, workingContent } from "@/server/git/content";
import { TreeStore } from "@/server/git/tree-store";
import { isWithin } from "@/server/system/paths";
import { type Authorship, findAuthoredIgnored } from "./authored";
import { canSkipSetup, isIncomplete, missingEnvironment } from "./environment";
import { changedSince, junitStamps, readJunit } from "./junit";
import type { Observer } from "./observer";
import { runShell, type ShellResult } from "./run-shell";

const SETUP_LIMIT_MS = 30 * 60 * 1000;

type FinishedCheck = Omit<Extract<LedgerFact, { type: "check" }>, "type" | "task"> & { output: string };

export interface CheckJob {
  checks: [name: string, check: Check][];
  settings: Settings;
  observer: Observer;
  /** Tells which ignored files are the author's. Null where no commit is owed, so that none can be missing from it. */
  authorship: Authorship | null;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
  /** Called as each check ends, so that a later kill loses nothing. */
  onOutcome: (outcome: FinishedCheck) => Promise<void>;
}

type CheckResult = ShellResult & { tests: TestCounts | null; result: CheckRun["result"]; lacksEnvironment?: boolean };

/** What to check out, and with what. */
interface Plan {
  /** A commit, or else the worktree's own files. */
  commit: string | null;
  worktree: string;
  /** The ignored files that the author made. */
  authored: string[];
  setup: "if needed" | "always" | "never";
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
    await job.onOutcome(toOutcome(name, check, result, contentsTested(before, after), null));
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
    job.onOutcome(toOutcome(name, check, result, contents, commit)),
  );
}

async function planFor({ authorship, observer }: CheckJob, worktree: string, commit: string | null): Promise<Plan> {
  const authored = authorship && observer.repository ? await findAuthoredIgnored(worktree, authorship) : [];
  return { commit, worktree, authored, setup: "if needed" };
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

function runOneInScratch(check: Check, job: CheckJob, plan: Plan, omit: string[]): Promise<CheckResult> {
  return withRunner(job, plan, omit, (run) => run(check));
}

/** Gives `work` a way to run checks in a prepared checkout. If there can be none, each run is unknown, and says why. */
async function withRunner<Result>(
  job: CheckJob,
  plan: Plan,
  omit: string[],
  work: (run: (check: Check) => Promise<CheckResult>, wasSetUp: boolean) => Promise<Result>,
): Promise<Result> {
  const { worktree, commit } = plan;
  const unknown = (why: string, output = ""): Promise<Result> =>
    work(async () => ({ exit: { kind: "not_run" }, result: "unknown", why, output, durationMs: 0, tests: null }), true);
  const prepared = await prepare(job.settings, plan).catch(errorMessage);
  if (typeof prepared === "string") return unknown(`did not start. No scratch checkout could be made: ${prepared}`);
  const { store, tree, setup } = prepared;
  // `setup` expects a clean checkout.
  const borrows = (loan: Loan): boolean =>
    !setup ||
    (isEnvFile(loan.path) && !loan.isDependency) ||
    plan.authored.some((file) => isWithin(loan.path, file) && !omit.includes(file));
  try {
    return await inScratch({ worktree, store, omit, borrows, ...(commit ? { commit } : { tree }) }, async (scratch) => {
      const ran = setup ? await announced(setup, scratch.folder, scratch.env, SETUP_LIMIT_MS, job) : null;
      if (!ran || (ran.exit.kind === "code" && ran.exit.code === 0))
        return work((check) => runCheck(check, scratch, job), ran !== null);
      const ending = ran.exit.kind === "code" ? `exited ${ran.exit.code}` : (ran.why ?? "failed");
      return unknown(`did not start, as the set-up ${ending}`, ran.output);
    });
  } catch (error) {
    if (error instanceof ScratchError) return unknown(`did not start. ${error.message}`);
    throw error;
  }
}

async function prepare(
  { setup }: Settings,
  plan: Plan,
): Promise<{ store: TreeStore; tree: string; setup: string | null }> {
  const store = new TreeStore(plan.worktree);
  const tree = plan.commit ?? (await store.snapshot(plan.worktree));
  if (!setup || plan.setup === "never") return { store, tree, setup: null };
  const isSkipped = plan.setup === "if needed" && (await canSkipSetup(setup, plan.worktree, tree, store));
  return { store, tree, setup: isSkipped ? null : setup };
}

async function runCheck(
  check: Check,
  place: Pick<Scratch, "folder" | "env" | "gaps">,
  job: CheckJob,
): Promise<CheckResult> {
  const { run, cwd, junit, timeout } = check;
  const folder = path.join(place.folder, cwd);
  const stamps = junit ? junitStamps(folder, junit) : null;
  const ran = await announced(run, folder, place.env, timeout * 1000, job);
  let { why } = ran;
  let tests: TestCounts | null = null;
  try {
    tests = junit && stamps ? readJunit(folder, junit, changedSince(stamps)) : null;
  } catch (error) {
    why ??= `left JUnit XML that cannot be read (${errorMessage(error)})`;
  }
  const result = { ...ran, tests, ...runResult(ran.exit, tests, why, check) };
  if (result.result !== "failed" || tests?.passed) return result;
  const missing = missingEnvironment(run, folder, ran.output);
  if (missing) return { ...result, result: "unknown", why: missing, lacksEnvironment: true };
  return place.gaps.length > 0
    ? { ...result, result: "unknown", why: `did not pass in a checkout where ${listed(place.gaps)}` }
    : result;
}

function announced(
  line: string,
  cwd: string,
  env: Record<string, string>,
  timeoutMs: number,
  { signal, onOutput }: CheckJob,
): Promise<ShellResult> {
  onOutput?.(`$ ${line}\n`);
  return runShell(line, { cwd, env, timeoutMs, signal, onOutput });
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
