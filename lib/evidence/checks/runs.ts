import { byTime, type Exit, type ShellEvent, type TestCounts } from "@/lib/activity/event";
import { ADMIN, isAddressedTo } from "@/lib/base/actor";
import { filterEntries, type EntryOf, type LedgerEntry } from "@/lib/ledger/entry";
import { type Check, checkNamed, type Settings } from "@/lib/settings/settings";
import { type TaskFacts, doneReport } from "@/lib/tasks/task-facts";
import { matchEvent, successImplies } from "./matching";
import type { CheckRun, Checks, CheckSummary } from "./run";

/** Every run of a task's checks, set against the content that it delivers. */
export function summarizeChecks(taskFacts: TaskFacts, delivered: readonly string[]): Checks {
  const checks = (taskFacts.contract?.checks ?? []).map((name) => summarizeCheck(name, taskFacts, delivered));
  const conclusive = checks
    .flatMap(({ runs }) => runs)
    .filter(({ current, result }) => current && result !== "unknown");
  return {
    claimedTests: doneReport(taskFacts)?.tests ?? null,
    checks,
    sources: [...new Set(conclusive.map(({ agent }) => agent))],
  };
}

function summarizeCheck(name: string, taskFacts: TaskFacts, delivered: readonly string[]): CheckSummary {
  const check = checkNamed(name, taskFacts.settings);
  const runs = (check ? [...recordedRuns(name, check, taskFacts), ...hookRuns(name, check, taskFacts)] : [])
    .map(({ contents, ...run }) => ({
      ...run,
      current: contents.some((content) => delivered.includes(content)),
      byAuthor: taskFacts.authors.has(run.agent),
    }))
    .sort(byTime);
  const latest = (fits: (run: CheckRun) => boolean): CheckRun | null =>
    runs.findLast((run) => fits(run) && run.current) ?? runs.findLast(fits) ?? null;
  const verifies = ({ source, byAuthor, seat }: CheckRun): boolean =>
    source === "fresh" &&
    !byAuthor &&
    (seat === ADMIN || taskFacts.verifiers.some((verifier) => isAddressedTo(verifier, seat ?? "")));
  return {
    name,
    command: check?.run ?? null,
    runs,
    author: latest(({ byAuthor }) => byAuthor),
    verifier: latest(verifies),
  };
}

type Run = Omit<CheckRun, "current" | "byAuthor"> & { contents: string[] };

/** Runs of what the check used to be say nothing of what it is now. */
export function entriesOfCheck(name: string, { run, cwd }: Check, entries: readonly LedgerEntry[]): EntryOf<"check">[] {
  return filterEntries("check", entries).filter(
    (entry) => entry.name === name && entry.command === run && entry.cwd === cwd,
  );
}

function recordedRuns(name: string, check: Check, { entries }: TaskFacts): Run[] {
  return entriesOfCheck(name, check, entries).map(
    ({ run: id, at, by, exit, result, why, durationMs, tests, commit, contents }) => ({
      id,
      name,
      at,
      agent: by.agent,
      seat: by.seat,
      source: commit ? "fresh" : "holdpoint",
      exit,
      durationMs,
      tests,
      commit,
      contents,
      result,
      why,
    }),
  );
}

function hookRuns(name: string, check: Check, { events, entries, settings }: TaskFacts): Run[] {
  return events.flatMap((event): Run[] => {
    const outcome = event.kind === "shell" && commandOutcome(event, check, settings);
    if (!outcome) return [];
    const { id, at, agent, exit, measured, durationMs = null } = event;
    const seat = filterEntries("task_claimed", entries).findLast(({ by }) => by.agent === agent)?.by.seat ?? null;
    const source = measured ? "holdpoint" : "hook";
    return [{ id, name, at, agent, seat, source, exit, durationMs, commit: null, ...outcome }];
  });
}

/** What an agent's command says of a check. Null if it did not run the check. */
export function commandOutcome(
  event: ShellEvent,
  check: Check,
  settings: Settings,
): Pick<Run, "result" | "why" | "tests" | "contents"> | null {
  const { exit } = event;
  const match = exit.kind !== "not_run" && matchEvent(event, check);
  if (!match) return null;
  const all = Object.values(settings.checks);
  // A line's test counts are those of the first check that it matches.
  const tests = (all.find((other) => matchEvent(event, other)) === check && event.tests) || null;
  const passedInChain =
    exit.kind === "code" && exit.code === 0 && event.contentBefore !== undefined && successImplies(event, check, all);
  const result =
    match === "same" || (passedInChain && (tests || !check.junit))
      ? runResult(exit, tests, null, check)
      : ({ result: "unknown", why: "ran inside a longer line, whose status is not its own" } as const);
  return { tests, contents: observedContents(event), ...result };
}

/** Files that changed while it ran leave it unclear what was tested. */
function observedContents({ contentBefore, contentAfter }: ShellEvent): string[] {
  const seen = new Set([contentBefore ?? [], contentAfter ?? []].flat());
  return seen.size === 1 ? [...seen] : [];
}

/** Passing takes exit status 0 and, where the check writes JUnit XML, tests that ran with none failed. */
export function runResult(
  exit: Exit,
  tests: TestCounts | null,
  why: string | null,
  { junit }: Pick<Check, "junit">,
): Pick<CheckRun, "result" | "why"> {
  const unknown = (cause: string): Pick<CheckRun, "result" | "why"> => ({ result: "unknown", why: why ?? cause });
  switch (exit.kind) {
    case "failed":
      return { result: "failed", why: null };
    case "code":
      if (exit.code !== 0 || (tests?.failed ?? 0) > 0) return { result: "failed", why: null };
      if (why) return unknown(why);
      if (junit && !tests) return unknown("wrote no new JUnit XML");
      return junit && tests?.passed === 0 ? unknown("ran no tests") : { result: "passed", why: null };
    case "running":
      return unknown("has not ended");
    case "killed":
      return unknown("was killed");
    case "not_run":
      return unknown("did not start");
    case "unknown":
      return unknown("gave no exit status");
  }
}
