// What stays of a finished task once it is older than `retention`. Its judgments hold their own copy of the evidence.
import { type AgentEvent, byTime } from "@/lib/activity/event";
import { tokensIn } from "@/lib/activity/tokens";
import { filterEntries, type LedgerEntry } from "@/lib/ledger/entry";

/** For each day on which an agent worked on it. */
export const EVENT_BYTES_KEPT = 16_000;
/** Besides the runs that its judges saw. */
export const OUTPUT_BYTES_KEPT = 64_000;

/** The events that fit, oldest first: all as they are, or else those that evidence rests on most, without output. */
export function thinEvents(events: readonly AgentEvent[], bytesOf: (event: AgentEvent) => number): AgentEvent[] {
  if (events.reduce((sum, event) => sum + bytesOf(event), 0) <= EVENT_BYTES_KEPT) return [...events];
  const subjects = new Set<string>();
  const ranked = withOneUsage(events)
    .toReversed()
    .map((event) => {
      const isRepeated = subjects.has(subjectOf(event));
      subjects.add(subjectOf(event));
      const rank = rankOf(event, isRepeated);
      return { rank, event: event.kind === "shell" ? { ...event, output: undefined } : event };
    });
  let room = EVENT_BYTES_KEPT;
  const kept: AgentEvent[] = [];
  for (const { event } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (bytesOf(event) > room) continue;
    room -= bytesOf(event);
    kept.push(event);
  }
  return kept.reverse().sort(byTime);
}

function subjectOf(event: AgentEvent): string {
  if (event.kind === "shell") return `shell ${event.cwd} ${event.command} ${event.contentAfter}`;
  return event.kind === "edit" ? `edit ${event.worktree} ${event.path}` : event.kind;
}

/** The lowest stays first. `isRepeated` says that a later event is about the same thing. */
function rankOf(event: AgentEvent, isRepeated: boolean): number {
  if (event.kind === "shell" && event.commit) return 0;
  if (isRepeated) return event.kind === "prompt" || event.kind === "turn_end" ? 3 : 4;
  if (event.kind === "usage" || event.kind === "session_end") return 0;
  if (event.kind === "shell") {
    const isCheck = event.contentAfter ?? event.contentBefore;
    const hasNoResult = ["unknown", "killed", "running"].includes(event.exit.kind);
    return isCheck || hasNoResult ? 0 : 3;
  }
  return event.kind === "edit" ? 1 : 2;
}

/** Some of the counts would read as a smaller total. */
function withOneUsage(events: readonly AgentEvent[]): AgentEvent[] {
  const last = events.findLast(({ kind }) => kind === "usage");
  const { input, output } = tokensIn(events);
  const total = { inputTokens: input ?? undefined, outputTokens: output ?? undefined };
  return events.flatMap((event) => (event.kind !== "usage" ? event : event === last ? { ...event, ...total } : []));
}

/** The runs of a finished task whose output can go: of those that no judge saw, all but the latest that fit. */
export function spareRuns(entries: readonly LedgerEntry[], bytesOf: (run: string) => number): string[] {
  const latest = new Map<string, string>();
  const seen = new Set<string>();
  for (const entry of entries) {
    if (entry.type === "check") latest.set(`${entry.name} ${entry.commit === null}`, entry.run);
    if (entry.type === "judgment") for (const run of latest.values()) seen.add(run);
  }
  let room = OUTPUT_BYTES_KEPT;
  return filterEntries("check", entries)
    .map(({ run }) => run)
    .reverse()
    .filter((run) => !seen.has(run) && bytesOf(run) > 0 && (room -= bytesOf(run)) < 0);
}
