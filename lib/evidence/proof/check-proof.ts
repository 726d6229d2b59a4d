import type { ProofFinding } from "@/lib/evidence/change/proof";
import { type ChangedFile, inRole } from "./changed-file";
import { findDefinition, locate, locateEdit, toFindings } from "./findings";
import { findLostTests, onlyIn } from "./lost-tests";
import { findNewFailures } from "./old-failures";
import { failureFinder, listFailures, listPassed, testId, type TestResult, type TestRun } from "./test-run";

/** Which source is run with which tests. `delivery` is always in a scratch checkout, like the rest. */
export type Side = "baseline" | "delivery" | "old_tests" | "new_tests";

export interface RunRequest {
  side: Side;
  /** The test files that matter. A runner may run more. */
  files: string[] | null;
  /** Run it again, rather than remember the first result. */
  isRepeat: boolean;
}

export interface CheckUnderProof {
  name: string;
  /** False for a linter, a type checker or a build. */
  runsTests: boolean;
  /** The scripts that it starts and the change edits, which the check's own row asks about. */
  changedScripts: string[];
  delivery: TestRun;
  run(request: RunRequest): Promise<TestRun>;
}

const SIDES: Record<Side, string> = {
  baseline: "on the base",
  delivery: "in a scratch checkout",
  old_tests: "with the base's tests",
  new_tests: "with the new tests on the base",
};

/** Makes the runs of one check that the change calls for, and says what they show. */
export class CheckProof {
  readonly findings: ProofFinding[] = [];
  readonly gaps: string[] = [];
  /** Tests that the change adds, and that passed on the base. Null unless the new tests ran there. */
  idle: TestResult[] | null = null;
  readonly #check: CheckUnderProof;
  readonly #files: readonly ChangedFile[];
  readonly #testSide: ChangedFile[];
  readonly #changesSource: boolean;

  constructor(check: CheckUnderProof, files: readonly ChangedFile[]) {
    this.#check = check;
    this.#files = files;
    this.#testSide = check.runsTests ? inRole(files, "test", "config") : inRole(files, "config");
    this.#changesSource = inRole(files, "source").length > 0;
  }

  async make(): Promise<void> {
    const { delivery, runsTests } = this.#check;
    if (this.#passesInNameOnly()) return;
    if (delivery.result === "unknown") return void this.gaps.push(`${this.#check.name} ${delivery.why}`);
    if (delivery.result === "failed" && !(await this.#failedBefore())) return;
    if (this.#testSide.length === 0 && !(runsTests && this.#changesSource)) return;

    const baseline = runsTests ? await this.#run("baseline") : null;
    const failedBefore = baseline ? this.#passingNowThatFail(baseline) : [];
    const oldTests = await this.#runOldTests(baseline, failedBefore);
    const bent = oldTests ? await this.#findBent(oldTests, baseline) : [];
    if (!baseline) return;
    const base = listBaseTests(baseline, oldTests);
    this.#findLost(base, baseline, bent);
    if (!this.#changesSource) return;

    const added = onlyIn(delivery.tests ?? [], base).filter((test) => this.#isNewlyWritten(test));
    const fixed = await this.#confirm("baseline", failedBefore.filter(this.#passesAsWritten(oldTests)));
    const proven = fixed.length > 0 ? fixed : await this.#tryNewTests(baseline, added);
    this.#report("proven", proven);
  }

  #passesInNameOnly(): boolean {
    const { delivery } = this.#check;
    if (delivery.exit.kind !== "code" || delivery.exit.code !== 0 || !delivery.tests) return false;
    const hidden = listFailures(delivery).filter((failure) => testId(failure) !== "");
    const none = { test: "", file: null, line: null, message: "No test passed" };
    const locations = hidden.length > 0 ? hidden.map(locate) : listPassed(delivery).length === 0 ? [none] : [];
    this.findings.push(...toFindings("tests_not_run", this.#check.name, locations));
    return locations.length > 0;
  }

  /** Whether none of the delivery's failures is the change's doing. */
  async #failedBefore(): Promise<boolean> {
    const { delivery } = this.#check;
    const failures = listFailures(delivery);
    const baseline = await this.#run("baseline");
    const fresh = baseline ? findNewFailures(delivery, baseline) : failures;
    const again = fresh.some(({ name }) => name) ? await this.#run("delivery", testFiles(fresh), true) : null;
    const passedAgain = new Set(again ? listPassed(again).map(testId) : []);
    const steady = fresh.filter((failure) => !passedAgain.has(testId(failure)));
    if (steady.length > 0) {
      this.#report("check_failed", steady);
      return false;
    }
    this.#report("flaky_tests", fresh);
    this.#report(
      "already_failing",
      failures.filter((failure) => !fresh.some((each) => testId(each) === testId(failure))),
    );
    return true;
  }

  /** The tests that pass in the delivery and failed in another run, with the messages of those failures. */
  #passingNowThatFail(run: TestRun): TestResult[] {
    const { delivery } = this.#check;
    if (!delivery.tests) return delivery.result === "passed" ? listFailures(run) : [];
    const findFailure = failureFinder(run);
    const existed = new Set(run.tests?.map(testId));
    return listPassed(delivery).flatMap((test) => {
      const failure = findFailure(test);
      // A check that fails after its tests have run says nothing of a test that it lacked.
      const isBeside = failure && testId(failure) === "" && existed.size > 0;
      return failure && !isBeside ? [{ ...test, message: failure.message }] : [];
    });
  }

  async #runOldTests(baseline: TestRun | null, failedBefore: TestResult[]): Promise<TestRun | null> {
    if (this.#testSide.length === 0) return null;
    if (!this.#changesSource && baseline) return baseline;
    const edited = this.#testSide.filter(({ before }) => before).map(({ path }) => path);
    const turned = testFiles(failedBefore);
    // In a shared process, a new test file can patch the code under any old one.
    const isIsolated = this.#check.delivery.tests?.every((test) => test.isIsolated);
    const isNarrow = baseline && turned && isIsolated && this.#changesOnlyTestFiles(baseline);
    const files = isNarrow ? [...new Set([...edited, ...turned])] : null;
    return files?.length === 0 ? null : this.#run("old_tests", files);
  }

  #passesAsWritten(oldTests: TestRun | null): (test: TestResult) => boolean {
    if (!oldTests) return () => this.#testSide.length === 0;
    const passed = new Set(listPassed(oldTests).map(testId));
    return (test) => (test.name ? passed.has(testId(test)) : oldTests.result === "passed");
  }

  async #findBent(oldTests: TestRun, baseline: TestRun | null): Promise<TestResult[]> {
    const failsNow = failureFinder(this.#check.delivery);
    // Part of a suite may miss a threshold of coverage, and a check fails until its first test is written.
    const missesThreshold = listPassed(oldTests).length > 0 && inRole(this.#files, "config").length === 0;
    const hadNoTests = baseline?.result === "failed" && this.#testSide.every(({ before }) => !before);
    const isAskedAlready = this.#testSide.every(({ path }) => this.#check.changedScripts.includes(path));
    const isBeside = (failure: TestResult): boolean =>
      testId(failure) === "" && (missesThreshold || hadNoTests || isAskedAlready);
    const suspects = listFailures(oldTests).filter((failure) => !failsNow(failure) && !isBeside(failure));
    const bent = await this.#confirm("old_tests", suspects);
    const locations = bent.map((test) => locateEdit(test, this.#testSide));
    this.findings.push(...toFindings("tests_bent", this.#check.name, locations));
    return bent;
  }

  #findLost(base: TestResult[], baseline: TestRun, bent: TestResult[]): void {
    const { delivery } = this.#check;
    const lost = findLostTests(base, delivery.tests ?? [], this.#files);
    const messages = new Map(bent.map((test) => [testId(test), test.message]));
    const locations = lost.map((test) =>
      locateEdit({ ...test, message: messages.get(testId(test)) ?? test.message }, this.#testSide),
    );
    this.findings.push(...toFindings("tests_lost", this.#check.name, locations));
  }

  async #tryNewTests(baseline: TestRun, added: TestResult[]): Promise<TestResult[]> {
    const written = inRole(this.#files, "test").filter(({ after }) => after);
    if (written.length === 0) return [];
    const files = this.#changesOnlyTestFiles(baseline) ? written.map(({ path }) => path) : null;
    const newTests = await this.#run("new_tests", files);
    if (!newTests) return [];
    const passed = new Set(listPassed(newTests).map(testId));
    if (newTests.result === "passed" || passed.size > 0) this.idle = added.filter((test) => passed.has(testId(test)));
    const ran = new Set(newTests.tests?.map(testId));
    // A file that cannot be loaded fails as a whole, but only what was written in it is to its credit.
    const failing = this.#passingNowThatFail(newTests).filter(
      (test) => !test.name || ran.has(testId(test)) || this.#isRewritten(test),
    );
    return this.#confirm("new_tests", failing);
  }

  #isNewlyWritten(test: TestResult): boolean {
    const file = inRole(this.#files, "test").find(({ path }) => path === test.file);
    const text = findDefinition(test, file?.after)?.words.join();
    const isMoved = text && this.#files.some(({ before }) => before?.tests.some(({ words }) => words.join() === text));
    return (file !== undefined || test.file === null) && !isMoved;
  }

  #isRewritten(test: TestResult): boolean {
    const file = this.#files.find(({ path }) => path === test.file);
    const now = findDefinition(test, file?.after);
    return (
      (file !== undefined || test.file === null) && (!now || now.text !== findDefinition(test, file?.before)?.text)
    );
  }

  /** No helper, snapshot or configuration changes, so other test files run as they did. */
  #changesOnlyTestFiles(baseline: TestRun): boolean {
    const collected = new Set(
      [...(baseline.tests ?? []), ...(this.#check.delivery.tests ?? [])].map(({ file }) => file),
    );
    return this.#testSide.every(({ path }) => collected.has(path));
  }

  /** A failure counts if it comes again, and if the delivery does not fail in a scratch checkout as well. */
  async #confirm(side: Side, suspects: TestResult[], files = testFiles(suspects)): Promise<TestResult[]> {
    if (suspects.length === 0) return [];
    const again = await this.#run(side, files, true);
    const steady = again ? suspects.filter(failureFinder(again)) : [];
    if (steady.length === 0) return [];
    const deleted = new Set(this.#files.filter(({ after }) => !after).map(({ path }) => path));
    const remaining = files?.filter((file) => !deleted.has(file)) ?? [];
    const control = await this.#run("delivery", remaining.length > 0 ? remaining : null, true);
    if (!control) return [];
    const failsThereToo = failureFinder(control);
    const confirmed = steady.filter((test) => !failsThereToo(test));
    if (confirmed.length === steady.length) return confirmed;
    // The test may pass only beside a file that was left out.
    if (remaining.length > 0) return this.#confirm(side, steady, null);
    this.gaps.push(`${this.#check.name} fails in a scratch checkout of the delivery`);
    return confirmed;
  }

  /** Null, and a gap, for a run that gave no result. */
  async #run(side: Side, files: string[] | null = null, isRepeat = false): Promise<TestRun | null> {
    const run = await this.#check.run({ side, files, isRepeat });
    if (run.result !== "unknown") return run;
    this.gaps.push(`${this.#check.name} ${run.why} ${SIDES[side]}`);
    return null;
  }

  #report(kind: ProofFinding["kind"], tests: TestResult[]): void {
    this.findings.push(...toFindings(kind, this.#check.name, tests.map(locate)));
  }
}

/** Where the base did not get as far as a file's tests, the old tests on the new source list them. */
function listBaseTests(baseline: TestRun, oldTests: TestRun | null): TestResult[] {
  const reached = new Set(baseline.tests?.filter(({ name }) => name).map(({ file }) => file));
  return [...(baseline.tests ?? []), ...(oldTests?.tests ?? []).filter(({ file }) => !reached.has(file))];
}

/** Null where one of them has no file. */
function testFiles(tests: readonly TestResult[]): string[] | null {
  const files = tests.flatMap(({ file }) => file ?? []);
  return files.length === tests.length ? [...new Set(files)].sort() : null;
}
