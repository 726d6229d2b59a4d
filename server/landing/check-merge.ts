import { clipped, code, listed } from "@/lib/base/words";
import { whyCannotStart } from "@/lib/evidence/proof/cannot-start";
import { describeLocation } from "@/lib/evidence/change/proof";
import { locate, toFindings } from "@/lib/evidence/proof/findings";
import { findNewFailures } from "@/lib/evidence/proof/old-failures";
import { listFailures, listPassed, type TestResult } from "@/lib/evidence/proof/test-run";
import { type ProofJob, Prover } from "@/server/evidence/proof/prover";

export interface MergeFault {
  /** `target`: it fails without the task too. */
  blame: "task" | "target" | "unknown";
  text: string;
}

/** Runs the checks on merged content. A test that a judge knows to fail on the target may go on failing. */
export async function checkMerge(job: ProofJob, knownFailures: ReadonlySet<string>): Promise<MergeFault | null> {
  const prover = await Prover.open(job);
  for (const [name, check] of job.checks) {
    job.onProgress?.(`Running ${name} on the merge`);
    const run = await prover.runTree(check, job.delivered);
    if (run.result === "passed") continue;
    if (run.result === "unknown") return { blame: "unknown", text: `The check ${code(name)} ${run.why}` };
    job.onProgress?.(`Running ${name} on the target alone`);
    const baseline = await prover.runTree(check, job.base);
    const failures = listFailures(run);
    const fresh = baseline.result === "unknown" ? failures : findNewFailures(run, baseline);
    if (fresh.length > 0) return { blame: "task", text: describeFailures(name, fresh) };
    const lack = listPassed(run).length === 0 && whyCannotStart(failures);
    if (lack) return { blame: "unknown", text: `The check ${code(name)} ${lack}` };
    const [old] = toFindings("already_failing", name, failures.map(locate));
    if (!old?.keys.every((key) => knownFailures.has(key)))
      return { blame: "target", text: describeFailures(name, failures) };
  }
  return null;
}

function describeFailures(name: string, failures: TestResult[]): string {
  const tests = failures.filter((test) => test.name || test.file).map((test) => describeLocation(locate(test)));
  const message = failures[0]?.message ? `: ${clipped(failures[0].message.trim(), 600)}` : "";
  return `The check ${code(name)} fails${tests.length > 0 ? ` in ${listed(tests, 5)}` : ""}${message}`;
}
