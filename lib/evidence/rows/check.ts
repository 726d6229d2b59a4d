import { code, count, listed, oneLine } from "@/lib/base/words";
import type { Change } from "@/lib/evidence/change/change";
import { describeRun } from "@/lib/evidence/checks/result";
import type { CheckRun, Checks, CheckSummary } from "@/lib/evidence/checks/run";
import { countingRun } from "@/lib/evidence/checks/runs";
import { checkNamed, SETTINGS_FILE } from "@/lib/settings/settings";
import { type EvidenceRow, doubt, type Finding, finding, buildRow, type RowRule, type RowData } from "./row";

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
  else findings.push(...runFailure(latest, latest.why ? outcome : outcome + hidden));

  for (const { check, what, fingerprint } of work.scriptChanges) {
    if (check !== name || change.allowedScripts.includes(fingerprint)) continue;
    findings.push(
      finding("check_changed", `The task changes ${what}, which this check runs. A judge can allow that by amending`, [
        fingerprint,
      ]),
    );
  }
  return buildRow(head, [...findings, ...(latest ? claimMismatch(latest, all, change) : [])], outcome);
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
  const counted = checks.filter(({ name }) => checkNamed(name, settings)?.junit);
  const counts = counted.flatMap(({ runs }) => countingRun(runs)?.tests ?? []);
  if (claimedTests === null || counts.length < counted.length) return false;
  return !(["total", "passed"] as const).some((kind) => {
    const each = counts.map((tests) => tests[kind]);
    return each.includes(claimedTests) || each.reduce((sum, n) => sum + n, 0) === claimedTests;
  });
}
