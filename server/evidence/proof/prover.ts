import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { errorMessage } from "@/lib/base/words";
import type { Proof, ProofFinding } from "@/lib/evidence/change/proof";
import { mayRunTests } from "@/lib/evidence/change/roles";
import type { RunRequest, Side } from "@/lib/evidence/proof/check-proof";
import { makeProof } from "@/lib/evidence/proof/prove";
import type { Check, Settings } from "@/lib/settings/settings";
import type { CheckResult, RunOptions } from "@/server/evidence/run-check";
import { runOneInScratch } from "@/server/evidence/run-in-scratch";
import { findScriptChangesBetween, listScriptFiles } from "@/server/evidence/script-changes";
import { inspectSource } from "@/server/evidence/syntax/inspect-source";
import type { TreeStore } from "@/server/git/tree-store";
import { resolveCommit } from "@/server/git/run";
import { masked } from "@/server/store/secrets";
import { readTreeDiff, type TreeDiff } from "./changed-files";
import { lookDeeper } from "./deep";
import { RunCache, type TimedRun } from "./run-cache";

/** A change to prove, and what to prove it with. */
export interface ProofJob {
  store: TreeStore;
  /** Lends its environment. */
  worktree: string;
  /** Trees. */
  base: string;
  delivered: string;
  checks: [name: string, check: Check][];
  settings: Settings;
  /** The tests that are said to meet the criteria. */
  named?: string[];
  deep?: boolean;
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

const DOING: Record<Side, string> = {
  baseline: "on the base",
  delivery: "on the change",
  old_tests: "with the old tests on the new source",
  new_tests: "with the new tests on the old source",
};

/** Runs checks on the trees of one change, each at most once. */
export class Prover {
  readonly job: ProofJob;
  readonly diff: TreeDiff;
  readonly #cache: RunCache;
  readonly #deliveries = new Map<string, Promise<TimedRun>>();
  readonly #trees = new Map<Side, Promise<string>>();

  private constructor(job: ProofJob, diff: TreeDiff, cache: RunCache) {
    this.job = job;
    this.diff = diff;
    this.#cache = cache;
  }

  static async open(job: ProofJob): Promise<Prover> {
    const { store, base, delivered, checks, worktree } = job;
    const scripts = await listScriptFiles(checks, store, [base, delivered]);
    return new Prover(job, await readTreeDiff(store, [base, delivered], scripts), await RunCache.open(worktree, store));
  }

  /** Takes a run on the delivered content that was made elsewhere, as in the working folder. */
  async adopt(name: string, check: Check, result: CheckResult): Promise<void> {
    const run = await this.#toRun(result);
    this.#deliveries.set(name, Promise.resolve(run));
    this.#cache.set(runKey(check, this.job.delivered, null, false), run);
  }

  deliveryRun(name: string, check: Check): Promise<TimedRun> {
    const run =
      this.#deliveries.get(name) ?? this.#runSide(name, check, { side: "delivery", files: null, isRepeat: false });
    this.#deliveries.set(name, run);
    return run;
  }

  async prove(): Promise<Omit<Proof, "contents">> {
    const { store, base, named = [] } = this.job;
    const checks = [];
    for (const [name, check] of this.job.checks) {
      const delivery = await this.deliveryRun(name, check);
      const runsTests = delivery.tests !== null || mayRunTests(name, check.run);
      const changes = await findScriptChangesBetween([[name, check]], store, [base, this.job.delivered]);
      checks.push({
        changedScripts: changes.map(({ file }) => file),
        name,
        check,
        runsTests,
        delivery,
        run: (request: RunRequest) => this.#runSide(name, check, request),
      });
    }
    const { files } = this.diff;
    const addsTests = files.some(({ status, roles }) => status === "added" && roles.includes("test"));
    const basePaths = addsTests ? [...(await store.entries(base)).keys()] : [];
    const proof = await makeProof({
      checks,
      files,
      basePaths: basePaths.map((file) => path.posix.relative(store.prefix, file)),
      named,
    });
    const inSource: ProofFinding[] = await inspectSource(files, this.job);
    const suites = checks.filter(({ runsTests, delivery }) => runsTests && delivery.result === "passed");
    const timed = suites.map(({ check, delivery }) => ({ check, durationMs: delivery.durationMs }));
    const deep = this.job.deep && timed.length > 0 ? await lookDeeper(this, timed) : null;
    return { ...proof, ...deep, findings: [...proof.findings, ...inSource, ...(deep?.findings ?? [])] };
  }

  /** Any tree, such as the delivery with one hunk undone. */
  async runTree(
    check: Check,
    tree: string,
    files: string[] | null = null,
    isRepeat = false,
    onStart?: () => void,
  ): Promise<TimedRun> {
    const key = runKey(check, tree, files, isRepeat);
    const known = this.#cache.get(key);
    if (known) return known;
    onStart?.();
    const run = await this.#toRun(await this.runAnew(check, tree, { files }));
    this.#cache.set(key, run);
    return run;
  }

  async runAnew(check: Check, tree: string, options: Pick<RunOptions, "files" | "coverage">): Promise<CheckResult> {
    const { store, worktree, settings, signal } = this.job;
    const commit = await store.commit(tree, await resolveCommit(worktree, "HEAD"));
    const plan = { commit, worktree, store, authored: [], setup: "if needed" as const };
    return runOneInScratch(check, { ...options, settings, signal }, plan, []);
  }

  async #runSide(name: string, check: Check, { side, files, isRepeat }: RunRequest): Promise<TimedRun> {
    const announce = (): void =>
      this.job.onProgress?.(`Running ${name} ${DOING[side]}${isRepeat ? ", to be sure" : ""}`);
    try {
      return await this.runTree(check, await this.#tree(side), files, isRepeat, announce);
    } catch (error) {
      const why = `did not start (${errorMessage(error)})`;
      return { result: "unknown", why, exit: { kind: "not_run" }, tests: null, output: "", durationMs: 0 };
    }
  }

  /** With no secret in it, and the same in whichever folder it ran. */
  async #toRun(ran: CheckResult): Promise<TimedRun> {
    const { result, why, exit, durationMs, output, results, folder, needsStale } = ran;
    const plain = (text: string): string => stripVTControlCharacters(folder ? text.replaceAll(`${folder}/`, "") : text);
    const failures = (results ?? []).filter(({ message }) => message);
    const texts = [result === "passed" ? "" : output, ...failures.map(({ message }) => message ?? "")].map(plain);
    const [said = "", ...messages] = result === "passed" ? texts : await masked(texts, this.job.worktree);
    for (const [at, failure] of failures.entries())
      failure.message = result === "passed" ? null : (messages[at] ?? null);
    return { result, why, exit, durationMs, output: said, tests: results, needsStale };
  }

  #tree(side: Side): Promise<string> {
    const { store, base, delivered } = this.job;
    if (side === "baseline" || side === "delivery") return Promise.resolve(side === "baseline" ? base : delivered);
    const tree =
      this.#trees.get(side) ??
      (side === "old_tests" ? store.compose(delivered, this.diff.oldTests) : store.compose(base, this.diff.newTests));
    this.#trees.set(side, tree);
    return tree;
  }
}

function runKey({ run, cwd, junit }: Check, tree: string, files: string[] | null, isRepeat: boolean): unknown {
  return [run, cwd, junit, tree, files, isRepeat];
}
