import type { Edit } from "@/lib/evidence/change/work";
import { filterEntries } from "@/lib/ledger/entry";
import type { WorkPeriod } from "@/lib/ledger/work-periods";
import { rivalsIn } from "./commit-ownership";
import type { TaskFacts } from "./task-facts";
import type { Workspace } from "./workspace";

/** Where the author last edited, committed, reported or claimed. */
export function findLastWorktree({ entries, events }: TaskFacts): string | null {
  const worked = events.findLast((event) => event.kind === "edit" || (event.kind === "shell" && event.commit));
  const recorded = entries.findLast((entry) => entry.type === "report" || entry.type === "task_claimed");
  return worked?.worktree ?? recorded?.worktree ?? null;
}

export function pathsSeenEdited({ events }: TaskFacts): string[] {
  return events.flatMap((event) => (event.kind === "edit" ? [event.path] : []));
}

export function claimBaseline({ entries }: TaskFacts): Map<string, string | null> | null {
  const [claim] = filterEntries("task_claimed", entries);
  return claim ? new Map(Object.entries(claim.baseline)) : null;
}

/** Says whose each uncommitted change is. `changed` holds the files' hashes now, null for a deleted one. */
export function attributeEdits(
  changed: ReadonlyMap<string, string | null>,
  worktree: string,
  taskFacts: TaskFacts,
  workspace: Workspace,
): Edit[] {
  if (changed.size === 0) return [];
  const baseline = claimBaseline(taskFacts);
  const start = taskFacts.periods[0]?.from.at;
  const ours = new Set(taskFacts.events);
  const seenEdits = workspace.activity
    .all()
    .filter((event) => event.kind === "edit" && event.worktree === worktree && event.at >= (start ?? ""));
  const rivals = rivalsIn(worktree, taskFacts, workspace);
  const isOpen = ({ to }: WorkPeriod): boolean => to === null;
  const hasMovedOn = taskFacts.task.stage !== "active" && rivals.some(isOpen);
  const alone = rivals.every(({ to }) => to !== null && to.at <= (start ?? ""));
  const connections = workspace.ledger.ofType("connection").filter((entry) => entry.worktree === worktree);

  const findEditor = (path: string, hash: string | null): Edit["by"] => {
    if (baseline?.get(path) === hash || taskFacts.task.stage === "inbox") return "earlier";
    const last = seenEdits.findLast((event) => event.kind === "edit" && event.path === path);
    if (last) return ours.has(last) ? "seen" : "another";
    if (hasMovedOn || connections.some(({ written }) => written[path] === hash)) return "another";
    return alone && start ? "alone" : "unknown";
  };
  return [...changed].map(([path, hash]) => ({ path, by: findEditor(path, hash) }));
}
