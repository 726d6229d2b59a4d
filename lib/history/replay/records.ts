import type { Envelope, TaskEnvelope } from "@/lib/fcop/envelope";
import { filterEntries } from "@/lib/ledger/entry";
import { listDependencies } from "@/lib/tasks/dependencies";
import { tasksSince } from "@/lib/tasks/recent";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Recording } from "./recording";

export type Records = Pick<Recording, "envelopes" | "entries" | "lacksEarlierTasks">;

/** So that the board at a span's start has the finished tasks that it had in view. */
const EARLIER_TASKS = 100;

/** The files and entries that a replay needs from a time on. With no time, or after a short past, that is all of them. */
export function recordsSince(workspace: Workspace, from: string): Records {
  const { envelopes, ledger } = workspace;
  const recent = from ? tasksSince(workspace, from) : [];
  const created = ledger.latestOfType("task_created", recent.length + EARLIER_TASKS);
  if (!from || created.length < recent.length + EARLIER_TASKS)
    return { envelopes: envelopes.values(), entries: [...ledger.entries] };

  const latest = created.flatMap(({ task }) => envelopes.tasksNamed(task));
  const tasks = new Set([...envelopes.openTasks(ledger.retired), ...recent, ...latest]);
  // A set visits what is added to it on the way.
  for (const task of tasks) for (const other of relativesOf(task, workspace)) tasks.add(other);
  const own = [...tasks].flatMap((task): Envelope[] => [
    task,
    ...envelopes.findReports(task),
    ...envelopes.findReviews(task),
  ]);
  const loose = (["REPORT", "REVIEW"] as const).flatMap((type) => envelopes.modifiedFrom(type, from));
  const names = [
    ...own.map(({ name }) => name),
    ...ledger.since(from).flatMap((entry) => ("task" in entry ? entry.task : [])),
  ];
  return {
    envelopes: [...new Set([...own, ...loose, ...envelopes.all("ISSUE")])],
    entries: ledger.narrowedTo(new Set(names)),
    lacksEarlierTasks: true,
  };
}

/** Those without which its card would read differently. */
function relativesOf(task: TaskEnvelope, workspace: Workspace): TaskEnvelope[] {
  const taskFacts = gatherTaskFacts(task, workspace);
  const names = [
    ...listDependencies(taskFacts, workspace).map(({ name }) => name),
    ...filterEntries("judgment", taskFacts.entries).flatMap(({ verification }) => verification ?? []),
    ...(taskFacts.original ? [taskFacts.original.task.name] : []),
  ];
  const listed = workspace.envelopes.listed(task.path);
  return [
    ...names.flatMap((name) => workspace.envelopes.tasksNamed(name)),
    ...(listed && task.v4 ? workspace.envelopes.tasksAround(listed) : []),
  ];
}
