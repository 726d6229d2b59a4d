import { type AgentEvent, byTime, eventKey } from "@/lib/activity/event";
import { baseName, resolved } from "@/lib/shell/paths";

/** A file's time comes from a coarser clock than an event's. */
const CLOCK_MS = 10;
const WRITES_NOTHING = new Set(["read", "scratch", "fetch", "signal"]);

/** A tool call, as the stretch of time in which it could change files. */
export interface Call {
  agent: string;
  worktree: string;
  from: number;
  to: number;
  hasEnded: boolean;
  /** The files that it was known to write. */
  files: string[];
  /** A shell line that may write others too. */
  command?: string;
  before: { path: string; digest: string; changedAt: number }[];
}

/** Joins each call's start and end. One whose end was not seen lasts until its agent's next call. */
export function callsIn(events: readonly AgentEvent[], now: number): Call[] {
  const groups = new Map<string, AgentEvent[]>();
  for (const event of events.toSorted(byTime))
    groups.set(eventKey(event), [...(groups.get(eventKey(event)) ?? []), event]);
  const nextCall = new Map<string, number>();
  return [...groups.values()].reverse().flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const call = toCall(first, group, nextCall.get(first.agent) ?? now);
    nextCall.set(first.agent, Date.parse(first.at));
    return call ?? [];
  });
}

function toCall(first: AgentEvent, group: AgentEvent[], next: number): Call | null {
  const { agent, worktree = "/", guard } = first;
  const wasNotRun = group.some((event) => event.kind === "shell" && event.exit.kind === "not_run");
  if (wasNotRun || guard?.outcome === "denied") return null;
  const end = group.findLast(
    (event) => event.kind === "edit" || (event.kind === "shell" && event.exit.kind !== "running"),
  );
  const edited = group.flatMap((event) => (event.kind === "edit" ? resolved(event.worktree ?? "/", event.path) : []));
  const start = Date.parse(first.at) - (first.kind === "shell" ? (first.durationMs ?? 0) : 0) - CLOCK_MS;
  return {
    agent,
    worktree,
    from: first.kind === "edit" ? 0 : start,
    to: end ? Date.parse(end.at) : next,
    hasEnded: end !== undefined,
    files: [...edited, ...(guard?.paths ?? []).map((path) => resolved(worktree, path))],
    command: first.kind === "shell" && !WRITES_NOTHING.has(guard?.rule ?? "") ? first.command : undefined,
    before: (guard?.before ?? []).map((file) => ({ ...file, path: resolved(worktree, file.path) })),
  };
}

/**
 * The calls that may have changed a file at that time: those that named it or, failing that, the commands that were
 * running in its worktree. The user works in the main worktree, so there a command must have been seen to end.
 */
export function callsBehind(
  { file, worktree, isMain }: { file: string; worktree: string; isMain: boolean },
  time: number,
  calls: readonly Call[],
): Call[] {
  // The clocks may put a change inside a call that found the file changed already.
  const cameLater = ({ before }: Call): boolean =>
    before.some(({ path, changedAt }) => path === file && changedAt >= time);
  const running = calls
    .filter((call) => call.from <= time && time <= call.to && !cameLater(call))
    .sort((a, b) => a.to - b.to);
  const named = running.find(({ files }) => files.includes(file));
  if (named) return [named];
  return running.filter(
    (call) =>
      call.command !== undefined &&
      (call.hasEnded || !isMain) &&
      (call.worktree === worktree || (!isMain && call.command.includes(baseName(worktree)))),
  );
}
