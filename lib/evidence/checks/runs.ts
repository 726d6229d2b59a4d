// The one place that decides whether a run of a check counts: for the board, the agents' cards and replay.
import { type AgentEvent, byTime, pathsWritten, type ShellEvent } from "@/lib/activity/event";
import type { RecordedRun } from "@/lib/evidence/change/change";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { type Check, checkNamed, type Settings } from "@/lib/settings/settings";
import { matchEvent, successImplies } from "./matching";
import { runResult } from "./result";
import { type CheckRun, checkWords } from "./run";

/** Where runs are found: Holdpoint's own records, and the commands that agents were seen to run. */
interface RunLog {
  settings: Settings;
  runs: readonly RecordedRun[];
  events: readonly AgentEvent[];
}

/** A run, before it is known whose work it bears on. A command that was only seen has no seat. */
type LoggedRun = Omit<CheckRun, "byAuthor">;

/** A check's runs, oldest first. Those on one of these contents are current, and any other is stale. */
export function listRuns(name: string, log: RunLog, contents: readonly string[]): LoggedRun[] {
  const check = checkNamed(name, log.settings);
  if (!check) return [];
  return [...recordedRuns(name, check, log), ...seenRuns(name, check, log)]
    .map(({ ranOn, ...run }) => ({ ...run, current: ranOn.some((content) => contents.includes(content)) }))
    .sort(byTime);
}

/** The run that speaks for a check: the latest current one. Stale runs displace nothing. */
export function countingRun<Run extends LoggedRun>(runs: readonly Run[]): Run | undefined {
  return runs.findLast(({ current }) => current);
}

export type CheckState = CheckRun["result"] | "stale" | "not_run";

export function checkState(runs: readonly LoggedRun[]): CheckState {
  return countingRun(runs)?.result ?? (runs.length > 0 ? "stale" : "not_run");
}

/** For when git and the disk cannot be asked: the content last seen. None if a file was written since. */
export function lastSeenContents({ runs, events }: RunLog): string[] {
  const seen = events.flatMap((event) => {
    const content =
      event.kind === "shell" ? (event.contentAfter ?? event.contentBefore) : "content" in event && event.content;
    return content ? [{ at: event.at, contents: [content] }] : [];
  });
  const latest = [...runs, ...seen].sort(byTime).at(-1);
  const isContent = (path: string): boolean => !isBookkeeping(path) && !path.startsWith("../");
  if (!latest || events.some((event) => event.at > latest.at && pathsWritten(event).some(isContent))) return [];
  return latest.contents;
}

type UnmatchedRun = Omit<LoggedRun, "current"> & { ranOn: readonly string[] };

/** Runs of what the check used to be say nothing of what it is now. */
function recordedRuns(name: string, check: Check, { runs }: RunLog): UnmatchedRun[] {
  return runs
    .filter((run) => run.name === name && run.command === check.run && run.cwd === check.cwd)
    .map(({ run: id, at, by: { agent, seat }, exit, result, why, durationMs, tests, commit, contents: ranOn }) => {
      const source = commit ? "fresh" : "holdpoint";
      return { id, name, at, agent, seat, source, exit, durationMs, tests, commit, result, why, ranOn };
    });
}

function seenRuns(name: string, check: Check, { events, settings }: RunLog): UnmatchedRun[] {
  const words = checkWords(check);
  return events.flatMap((event): UnmatchedRun[] => {
    if (event.kind !== "shell" || !words.every((word) => event.command.includes(word))) return [];
    const outcome = commandOutcome(event, check, settings);
    if (!outcome) return [];
    const { id, at, agent, exit, measured, durationMs = null } = event;
    const source = measured ? "holdpoint" : "hook";
    return [{ id, name, at, agent, seat: null, source, exit, durationMs, commit: null, ...outcome }];
  });
}

/** What an agent's command says of a check. Null if it did not run the check. */
function commandOutcome(
  event: ShellEvent,
  check: Check,
  settings: Settings,
): Pick<UnmatchedRun, "result" | "why" | "tests" | "ranOn"> | null {
  const { exit } = event;
  const match = exit.kind !== "not_run" && matchEvent(event, check);
  if (!match) return null;
  if (event.lacks) return { tests: null, ranOn: steadyContent(event), result: "unknown", why: event.lacks };
  const all = Object.values(settings.checks);
  // A line's test counts are those of the first check that it matches.
  const tests = (all.find((other) => matchEvent(event, other)) === check && event.tests) || null;
  const passedInChain =
    exit.kind === "code" && exit.code === 0 && event.contentBefore !== undefined && successImplies(event, check, all);
  const result =
    match === "same" || (passedInChain && (tests || !check.junit))
      ? runResult(exit, tests, null, check)
      : ({ result: "unknown", why: "ran inside a longer line, whose status is not its own" } as const);
  return { tests, ranOn: steadyContent(event), ...result };
}

/** Files that changed while it ran leave it unclear what was tested. */
function steadyContent({ contentBefore, contentAfter }: ShellEvent): string[] {
  const seen = new Set([contentBefore ?? [], contentAfter ?? []].flat());
  return seen.size === 1 ? [...seen] : [];
}
