import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { hashValue } from "@/lib/base/digest";
import { isEnvFile } from "@/lib/evidence/change/ignored";
import type { TestRun } from "@/lib/evidence/proof/test-run";
import { findLoans, type Loan } from "@/server/evidence/scratch/loans";
import { lendingCheckouts } from "@/server/evidence/scratch/scratch";
import type { TreeStore } from "@/server/git/tree-store";
import { entriesIn, ifPresent, readText, replace } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { repositoryCache } from "@/server/system/user-cache";

/** Raised when a run's stored form, or the way its tests are named, changes. */
const FORMAT = 2;
const MAX_KEPT = 300;
/** A failure may have a cause that no file shows, such as a database that was down. */
const FAILURE_KEPT_MS = 15 * 60 * 1000;

export type TimedRun = TestRun & { durationMs: number };

/** Runs by what they ran on, so that the last delivery is the next baseline. Losing it only costs time. */
export class RunCache {
  readonly #folder: string;
  /** What is installed, and that with all else that git ignores. A pass does not hang on a log or a report. */
  readonly #environment: Record<"passed" | "failed", string>;

  private constructor(folder: string, loans: Loan[]) {
    const stamp = (some: Loan[]): string => hashValue([FORMAT, process.version, some.map(stampLoan)]);
    this.#folder = folder;
    this.#environment = {
      passed: stamp(loans.filter((loan) => loan.isDependency || isEnvFile(loan.path))),
      failed: stamp(loans),
    };
  }

  static async open(worktree: string, store: TreeStore): Promise<RunCache> {
    const folder = path.join(repositoryCache(store.checkout.commonDir), "runs");
    fs.mkdirSync(folder, { recursive: true });
    return new RunCache(folder, await findLoans(lendingCheckouts(worktree), store.prefix));
  }

  get(key: unknown): TimedRun | undefined {
    for (const result of ["passed", "failed"] as const) {
      const file = this.#file(key, result);
      const age = Date.now() - (ifPresent(() => fs.statSync(file).mtimeMs) ?? 0);
      if (result === "failed" && age > FAILURE_KEPT_MS) continue;
      const run = parseJson(ifPresent(() => readText(file)) ?? "") as TimedRun | undefined;
      if (run?.result === result) return run;
    }
    return undefined;
  }

  set(key: unknown, run: TimedRun): void {
    if (run.result === "unknown") return;
    fs.rmSync(this.#file(key, "passed"), { force: true });
    replace(this.#file(key, run.result), JSON.stringify(run));
    const files = entriesIn(this.#folder).map(({ name }) => path.join(this.#folder, name));
    if (files.length <= MAX_KEPT) return;
    const times = new Map(files.map((file) => [file, ifPresent(() => fs.statSync(file).mtimeMs) ?? 0]));
    const oldest = files.sort((a, b) => (times.get(a) ?? 0) - (times.get(b) ?? 0)).slice(0, MAX_KEPT / 3);
    for (const file of oldest) fs.rmSync(file, { force: true });
  }

  #file(key: unknown, result: "passed" | "failed"): string {
    return path.join(this.#folder, `${hashValue([key, this.#environment[result]]).slice(0, 32)}-${result}.json`);
  }
}

/** The times of its top entries. Installers replace those, and walking further down would take seconds. */
function stampLoan({ lender, path: entry, isDependency }: Loan): unknown {
  const folder = path.join(lender, entry);
  const patterns = isDependency ? ["*", ".package-lock.json", ".modules.yaml", "lib/*/site-packages/*"] : ["*"];
  const isFolder = entriesIn(folder).length > 0;
  const options = { cwd: folder, onlyFiles: false, expandDirectories: false, ignore: ["**/__pycache__"] };
  const names = isFolder ? globSync(patterns, options).sort() : [""];
  return [entry, names.map((name) => [name, ifPresent(() => fs.lstatSync(path.join(folder, name)).mtimeMs)])];
}
