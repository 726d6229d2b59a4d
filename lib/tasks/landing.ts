import { code, listed } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { filterEntries, type LedgerEntry } from "@/lib/ledger/entry";
import type { TaskFacts } from "./task-facts";
import type { Clash, Workspace } from "./workspace";

export interface Landing {
  state: "not_landed" | "conflict" | "failing" | "landed" | "reverted";
  /** Why the last attempt moved nothing. */
  reason?: string;
}

/** What git shows outranks what `land` recorded, unless it landed the task on another branch than is watched. */
export function getLanding({ task, entries }: TaskFacts, { fates }: Workspace): Landing {
  const fate = fates?.get(task.name);
  if (fate === "landed" || fate === "reverted") return { state: fate };
  const last = entries.findLast(({ type }) => type === "landing" || type === "report");
  if (last?.type !== "landing") return { state: "not_landed" };
  if (last.state === "landed") return { state: fate === undefined ? "landed" : "not_landed" };
  return { state: last.state, reason: last.reason };
}

export function describeLanding(
  { landing, discarded }: { landing: Landing; discarded?: true },
  branch = "main",
): string {
  const words: Record<Landing["state"], string> = {
    not_landed: `not on ${branch}`,
    conflict: `conflicts with ${branch}`,
    failing: `fails on ${branch}`,
    landed: `on ${branch}`,
    reverted: "reverted",
  };
  return discarded ? "discarded" : words[landing.state];
}

export function describeClash({ id, files }: Clash): string {
  return `Would conflict with ${shortId(id)} in ${listed(files.map(code), 5)}`;
}

/** A task's commits as the ledger has them, newest first: those of its last report, or its snapshot. */
export function recordedCommits(entries: readonly LedgerEntry[]): string[] {
  const last = entries.findLast(
    (entry) => entry.type === "delivery" || (entry.type === "report" && entry.commits.length > 0),
  );
  if (last?.type === "delivery") return [last.commit];
  if (last?.type === "report") return last.commits;
  // A report that was written by hand left no entry, but its judge saw the commit.
  const rows = filterEntries("judgment", entries).at(-1)?.record.rows;
  return rows?.find(({ fact }) => fact === "commit")?.data.commit ?? [];
}

/** Each task after those that it waits for, and otherwise as they came. */
export function inLandingOrder(tasks: readonly TaskFacts[]): TaskFacts[] {
  const ordered = new Set<TaskFacts>();
  const visited = new Set<TaskFacts>();
  const visit = (taskFacts: TaskFacts): void => {
    if (visited.has(taskFacts)) return;
    visited.add(taskFacts);
    for (const other of tasks)
      if (taskFacts.after.some((name) => name === other.task.name || name === other.task.id)) visit(other);
    ordered.add(taskFacts);
  };
  tasks.forEach(visit);
  return [...ordered];
}
