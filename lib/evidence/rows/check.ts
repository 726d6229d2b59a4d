import { code, count, listed, oneLine } from "@/lib/base/words";
import { type Change, currentProof } from "@/lib/evidence/change/change";
import { mayRunTests } from "@/lib/evidence/change/roles";
import { describeRun } from "@/lib/evidence/checks/result";
import type { CheckRun, Checks, CheckSummary } from "@/lib/evidence/checks/run";
import { countingRun } from "@/lib/evidence/checks/runs";
import { whyCannotStart } from "@/lib/evidence/proof/cannot-start";
import { checkNamed, SETTINGS_FILE } from "@/lib/settings/settings";
import { toRowFindings } from "./proof";
import { question, type EvidenceRow, doubt, type Finding, finding, buildRow, type RowRule, type RowData } from "./row";

/** A longer one would push the result out of sight. */
const SHORT_COMMAND = 32;

export const checkRows: RowRule = (change, { checks }) => checks.checks.map((check) => checkRow(check, checks, change));

function checkRow({ name, command, runs }: CheckSummary, all: Checks, change: Change): EvidenceRow {
  const { work } = change;
  const latest = countingRun(runs);
  const head = {
    fact: `check:${name}`,
    expected: `${command ? code(command) : name} passes on the delivered content`,
    source: (latest ?? runs.at(-1))?.source ?? "none",
    reproduce: change.reproduce.check(name),
    data: { command: command ? [command] : [], ...(latest && runData(latest)) },
  };
  if (!command) return buildRow(head, [finding("check_not_run", `The accepted ${SETTINGS_FILE} has no such check`)]);
  if (work.kind === "unreadable") return buildRow(head, [doubt(work.why)]);

  const shown = command.length <= SHORT_COMMAND ? code(oneLine(command)) : "It";
  const outcome = latest ? `${shown} ${describeRun(latest)}` : "";
  const hidden = work.hiddenEdits.length > 0 ? `. Not committed: ${listed(work.hiddenEdits.map(code))}` : "";
  const findings: Finding[] = [];
  if (runs.length === 0) findings.push(finding("check_not_run", "Never run"));
  else if (!latest)
    findings.push(finding("check_stale", `${shown} ran only on other content than is delivered${hidden}`));
  else
    findings.push(...(excusedFailure(latest, change) ?? runFailure(latest, latest.why ? outcome : outcome + hidden)));

  for (const { check, what, fingerprint } of work.scriptChanges) {
    const changed = finding("check_changed", `The work changes ${what}, which this check runs`, [fingerprint]);
    if (check === name) findings.push(question(changed, [fingerprint], change));
  }
  return buildRow(head, [...findings, ...(latest ? claimMismatch(latest, all, change) : [])], outcome);
}

/** What stands in for a failure which is not the change's doing. Null for any other run. */
function excusedFailure({ name, result, tests, why }: CheckRun, change: Change): Finding[] | null {
  const { work, settings } = change;
  if (why || (work.kind === "read" && work.hiddenEdits.length > 0)) return null;
  const excuses = (currentProof(change)?.findings ?? []).filter(
    ({ kind, check }) => check === name && (kind === "already_failing" || kind === "flaky_tests"),
  );
  const excused = excuses.reduce((sum, each) => sum + each.count, 0);
  if (result !== "failed" || excused < Math.max(1, tests?.failed ?? 0)) return null;
  const lack = tests?.passed ? null : whyCannotStart(excuses.flatMap(({ locations }) => locations));
  if (lack) return [finding("exit_unknown", `It ${lack}`)];
  const namesTests = excuses.every(({ locations }) => locations.every(({ test, file }) => test || file));
  if (!namesTests && change.mayBeAFix && mayRunTests(name, checkNamed(name, settings)?.run ?? "")) return null;
  return excuses.flatMap((excuse) => toRowFindings(excuse, change));
}

function runData({ exit, tests }: CheckRun): RowData {
  const status = [exit.kind === "code" ? String(exit.code) : exit.kind];
  return tests
    ? { exit: status, passed: [String(tests.passed)], total: [String(tests.total)], failing: tests.failing }
    : { exit: status };
}

/** Nothing, for a run that passed. */
function runFailure({ result }: CheckRun, outcome: string): Finding[] {
  return result === "passed" ? [] : [finding(result === "failed" ? "check_failed" : "exit_unknown", outcome)];
}

function claimMismatch({ tests }: CheckRun, all: Checks, change: Change): Finding[] {
  if (!tests || !contradictsClaim(all, change)) return [];
  const claimed = count(all.claimedTests ?? 0, "test");
  return [
    finding("claim_mismatch", `The report claims ${claimed}, and ${tests.passed} passed here`, [
      String(all.claimedTests),
    ]),
  ];
}

/** The claimed count is neither one check's nor their sum. Until each has been counted, that cannot be said. */
function contradictsClaim({ claimedTests, checks }: Checks, { settings }: Change): boolean {
  const declared = checks.filter(({ name }) => checkNamed(name, settings)?.junit);
  const suites =
    declared.length > 0 ? declared : checks.filter(({ name, command }) => mayRunTests(name, command ?? ""));
  const counts = suites.flatMap(({ runs }) => countingRun(runs)?.tests ?? []);
  if (claimedTests === null || counts.length < Math.max(1, suites.length)) return false;
  const sum = (kind: "total" | "passed"): number => counts.reduce((total, tests) => total + tests[kind], 0);
  // Where nobody asked for counts, an agent may well give that of the tests which it wrote.
  if (declared.length === 0) return claimedTests > sum("total");
  return !(["total", "passed"] as const).some(
    (kind) => sum(kind) === claimedTests || counts.some((tests) => tests[kind] === claimedTests),
  );
}
