import path from "node:path";
import { count } from "@/lib/base/words";
import type { CodeLocation, Proof } from "@/lib/evidence/change/proof";
import type { ChangedFile } from "@/lib/evidence/proof/changed-file";
import { toFindings } from "@/lib/evidence/proof/findings";
import { type Hunk, listHunks } from "@/lib/evidence/proof/hunks";
import type { TestRun } from "@/lib/evidence/proof/test-run";
import type { Check } from "@/lib/settings/settings";
import type { LinesRun } from "@/server/evidence/runners/coverage";
import type { TreeStore } from "@/server/git/tree-store";

const BUDGET_MS = 5 * 60 * 1000;
/** Undoing a hunk can make a loop endless. A run that takes this many times longer has noticed. */
const PATIENCE = 5;

/** What the deeper look needs of a change's prover. */
interface TreeRunner {
  job: { store: TreeStore; delivered: string; signal?: AbortSignal; onProgress?: (text: string) => void };
  diff: { files: readonly ChangedFile[] };
  runTree(check: Check, tree: string): Promise<TestRun>;
  runAnew(check: Check, tree: string, options: { coverage: true }): Promise<{ linesRun?: LinesRun | null }>;
}

/** Undoes each hunk in turn, and marks those that no test notices, and the changed lines that never ran. */
export async function lookDeeper(
  prover: TreeRunner,
  suites: { check: Check; durationMs: number }[],
): Promise<Pick<Proof, "findings" | "untried">> {
  const { store, delivered, signal, onProgress } = prover.job;
  const hunks = listHunks(prover.diff.files);
  const deadline = Date.now() + BUDGET_MS;
  const unnoticed: CodeLocation[] = [];
  const unrun = await findUnrunLines(
    prover,
    suites.map(({ check }) => check),
    hunks,
  );
  let tried = 0;
  for (const { file, line, lines, undone } of hunks) {
    if (signal?.aborted || Date.now() > deadline) break;
    onProgress?.(`Undoing hunk ${++tried} of ${hunks.length}, in ${file}`);
    const tree = await store.compose(delivered, [
      [path.posix.join(store.prefix, file), undone === null ? null : { text: undone }],
    ]);
    let isNoticed = false;
    for (const { check, durationMs } of suites) {
      const timeout = Math.min(check.timeout, 10 + (PATIENCE * durationMs) / 1000);
      isNoticed ||= (await prover.runTree({ ...check, timeout }, tree)).result !== "passed";
    }
    if (!isNoticed) unnoticed.push({ test: "", file, line, message: lines > 0 ? count(lines, "line") : "A deletion" });
  }
  return {
    findings: [...toFindings("hunk_unnoticed", null, unnoticed), ...toFindings("lines_not_run", null, unrun)],
    untried: hunks.length - tried,
  };
}

/** Only where every suite gives coverage, since one that does not may well run the line. */
async function findUnrunLines(prover: TreeRunner, checks: Check[], hunks: readonly Hunk[]): Promise<CodeLocation[]> {
  if (hunks.length === 0) return [];
  prover.job.onProgress?.("Reading the coverage");
  const reports: LinesRun[] = [];
  for (const check of checks) {
    const { linesRun } = await prover.runAnew(check, prover.job.delivered, { coverage: true });
    if (!linesRun?.size) return [];
    reports.push(linesRun);
  }
  return hunks.flatMap(({ file, line: first, lines }) => {
    const inAny = (kind: "ran" | "missed", line: number): boolean =>
      reports.some((report) => report.get(file)?.[kind].has(line));
    const missed = Array.from({ length: lines }, (_, at) => first + at).filter(
      (line) => inAny("missed", line) && !inAny("ran", line),
    );
    return missed[0] ? [{ test: "", file, line: missed[0], message: count(missed.length, "line") }] : [];
  });
}
