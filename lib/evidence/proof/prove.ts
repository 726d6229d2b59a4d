import { leavesConflict } from "@/lib/evidence/change/conflict-markers";
import type { CodeLocation, Proof, ProofFinding } from "@/lib/evidence/change/proof";
import { type ChangedFile, inRole } from "./changed-file";
import { CheckProof, type CheckUnderProof } from "./check-proof";
import { changedLines, locate, toFindings } from "./findings";
import { ownName, testId, type TestResult } from "./test-run";
import { findUncollected } from "./uncollected";

export interface ProofInput {
  checks: CheckUnderProof[];
  files: ChangedFile[];
  basePaths: string[];
  /** The tests that are said to meet the criteria. */
  named: string[];
}

/** Makes the runs that a change calls for, through each check's `run`, and gathers what they show. */
export async function makeProof({ checks, files, basePaths, named }: ProofInput): Promise<Omit<Proof, "contents">> {
  const proofs = checks.map((check) => new CheckProof(check, files));
  for (const proof of proofs) await proof.make();
  const findings = proofs.flatMap((proof) => proof.findings);
  const gaps = [...new Set(proofs.flatMap((proof) => proof.gaps))];
  const suites = checks.filter(({ runsTests }) => runsTests).map(({ delivery }) => delivery);
  const ran = suites.flatMap(({ tests }) => tests ?? []);
  const changesCode = inRole(files, "source").length > 0;
  const has = (...kinds: ProofFinding["kind"][]): boolean => findings.some(({ kind }) => kinds.includes(kind));

  const isWhole = suites.length > 0 && suites.every(({ tests, result }) => tests && result === "passed");
  if (isWhole) findings.push(...toFindings("tests_not_run", null, findUncollected(files, ran, basePaths)));
  if (proofs.some(({ idle }) => idle) && gaps.length === 0 && !has("proven", "check_failed", "tests_not_run")) {
    const added = ran.length > 0 ? proofs.flatMap((proof) => proof.idle?.map(locate) ?? []) : grownTestFiles(files);
    findings.push(...toFindings("tests_prove_nothing", null, added));
  }
  return {
    checks: checks.map(({ name }) => name),
    passed: checks.filter(({ delivery }) => delivery.result === "passed").map(({ name }) => name),
    changesCode,
    editsTests: inRole(files, "test", "config").some(({ before }) => before),
    findings: [...findings, ...toFindings("conflict_markers", null, findConflicts(files))],
    gaps,
    ...(checks.some(({ delivery }) => delivery.needsStale) && { needsStale: true }),
    named: Object.fromEntries(named.map((name) => [name, namedResult(name, ran)])),
  };
}

/** Stands for the new tests where no runner names them. */
function grownTestFiles(files: readonly ChangedFile[]): CodeLocation[] {
  const tests = inRole(files, "test");
  const textAt = (side: "before" | "after"): string => tests.map((file) => file[side]?.text ?? "").join("\n");
  const { before, after } = changedLines(textAt("before"), textAt("after"));
  const lineCount = (text: string): number => text.split("\n").filter(Boolean).length;
  if (lineCount(after) <= lineCount(before)) return [];
  return tests.filter((file) => file.after).map(({ path }) => ({ test: "", file: path, line: null, message: null }));
}

function findConflicts(files: readonly ChangedFile[]): CodeLocation[] {
  return files.flatMap(({ path, before, after }) => {
    if (!after || !leavesConflict(path, after.text, before ? [before.text] : [])) return [];
    const line = after.text.split("\n").findIndex((text) => text.startsWith("<<<<<<<")) + 1;
    return [{ test: "", file: path, line, message: null }];
  });
}

/** A test may be named as its runner prints it, with or without its file and suites. All that fit must pass. */
function namedResult(wanted: string, ran: readonly TestResult[]): Proof["named"][string] {
  const plain = (name: string): string => name.replace(/\s*(›|>|::)\s*|[\s./]+/g, " ").trim();
  const fits = (test: TestResult): boolean => {
    const names = [testId(test), test.name, ownName(test.name), testId({ ...test, name: ownName(test.name) })];
    return (
      test.name !== "" && names.some((name) => [name, name.replace(/\[.*$/s, "")].map(plain).includes(plain(wanted)))
    );
  };
  const statuses = new Set(ran.filter(fits).map(({ status }) => status));
  return (["failed", "skipped", "passed"] as const).find((status) => statuses.has(status)) ?? "missing";
}
