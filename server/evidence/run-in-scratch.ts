import { code, errorMessage, listed } from "@/lib/base/words";
import { isEnvFile } from "@/lib/evidence/change/ignored";
import type { Check, Settings } from "@/lib/settings/settings";
import type { Loan } from "@/server/evidence/scratch/loans";
import { inScratch, ScratchError } from "@/server/evidence/scratch/scratch";
import { TreeStore } from "@/server/git/tree-store";
import { isWithin } from "@/server/system/paths";
import { canSkipSetup } from "./environment";
import { runShell } from "./run-shell";

import { type CheckResult, runCheck, type RunOptions } from "./run-check";

const SETUP_LIMIT_MS = 30 * 60 * 1000;

/** What to check out, and with what. */
export interface Plan {
  /** A commit, or else the worktree's own files. */
  commit: string | null;
  worktree: string;
  /** Holds the commit, if the repository does not. */
  store?: TreeStore;
  /** The ignored files that the author made. */
  authored: string[];
  setup: "if needed" | "always" | "never";
  takesStale?: boolean;
}

export function runOneInScratch(check: Check, job: RunOptions, plan: Plan, omit: string[]): Promise<CheckResult> {
  return withRunner(job, plan, omit, (run) => run(check));
}

/** Gives `work` a way to run checks in a prepared checkout. If there can be none, each run is unknown, and says why. */
export async function withRunner<Result>(
  job: RunOptions,
  plan: Plan,
  omit: string[],
  work: (run: (check: Check) => Promise<CheckResult>, wasSetUp: boolean) => Promise<Result>,
): Promise<Result> {
  const { worktree, commit, takesStale } = plan;
  const unknown = (why: string, output = ""): Promise<Result> =>
    work(
      async () => ({
        exit: { kind: "not_run" },
        result: "unknown",
        why,
        output,
        durationMs: 0,
        tests: null,
        results: null,
      }),
      true,
    );
  const prepared = await prepare(job.settings, plan).catch(errorMessage);
  if (typeof prepared === "string") return unknown(`did not start. No scratch checkout could be made: ${prepared}`);
  const { store, tree, setup } = prepared;
  // `setup` expects a clean checkout.
  const borrows = (loan: Loan): boolean =>
    !setup ||
    (isEnvFile(loan.path) && !loan.isDependency) ||
    plan.authored.some((file) => isWithin(loan.path, file) && !omit.includes(file));
  try {
    const request = { worktree, store, omit, borrows, takesStale, ...(commit ? { commit } : { tree }) };
    return await inScratch(request, async (scratch) => {
      const { signal, onOutput } = job;
      if (setup) onOutput?.(`$ ${setup}\n`);
      const options = { cwd: scratch.folder, env: scratch.env, timeoutMs: SETUP_LIMIT_MS, signal, onOutput };
      const ran = setup ? await runShell(setup, options) : null;
      const run = async (check: Check): Promise<CheckResult> =>
        blameStale(await runCheck(check, scratch, job), scratch.stale, () =>
          runOneInScratch(check, job, { ...plan, takesStale: true }, omit),
        );
      if (!ran || (ran.exit.kind === "code" && ran.exit.code === 0)) return work(run, ran !== null);
      const ending = ran.exit.kind === "code" ? `exited ${ran.exit.code}` : (ran.why ?? "failed");
      return unknown(`did not start, as the set-up ${ending}`, ran.output);
    });
  } catch (error) {
    if (error instanceof ScratchError) return unknown(`did not start. ${error.message}`);
    throw error;
  }
}

/** A check that passes only with stale build output has tested neither the source nor its absence. */
async function blameStale(
  without: CheckResult,
  stale: string[],
  runWithStale: () => Promise<CheckResult>,
): Promise<CheckResult> {
  if (stale.length === 0 || without.result === "passed" || without.exit.kind !== "code") return without;
  const borrowed = await runWithStale();
  if (borrowed.result !== "passed") return borrowed;
  const why = `passes only with ${listed(stale.map(code))}, which was not built from this source. Build it again, best in the check or in \`setup\``;
  return { ...without, result: "unknown", why, tests: null, results: null, needsStale: true };
}

async function prepare(
  { setup }: Settings,
  plan: Plan,
): Promise<{ store: TreeStore; tree: string; setup: string | null }> {
  const store = plan.store ?? new TreeStore(plan.worktree);
  const tree = plan.commit ?? (await store.snapshot(plan.worktree));
  if (!setup || plan.setup === "never") return { store, tree, setup: null };
  const isSkipped = plan.setup === "if needed" && (await canSkipSetup(setup, plan.worktree, tree, store));
  return { store, tree, setup: isSkipped ? null : setup };
}
