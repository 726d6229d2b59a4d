import type { TaskEnvelope } from "@/lib/fcop/envelope";
import type { Names } from "@/lib/fcop/envelope-index";
import { filterEntries } from "@/lib/ledger/entry";
import { listDependencies } from "@/lib/tasks/dependencies";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

/** Every task that Needs you can speak of: the open ones, those that they wait for, and the few that went wrong later. */
export function tasksInPlay(workspace: Workspace, except: Names = workspace.ledger.retired): TaskEnvelope[] {
  const { envelopes, ledger } = workspace;
  const open = envelopes.openTasks(except);
  const awaited = open.flatMap((task) => {
    const taskFacts = gatherTaskFacts(task, workspace);
    return [
      ...(task.stage === "inbox" ? listDependencies(taskFacts, workspace).map(({ name }) => name) : []),
      ...filterEntries("judgment", taskFacts.entries).flatMap(({ verification }) => verification ?? []),
    ];
  });
  const troubled = [...ledger.failedLandings(), ...ledger.overrides()].map(({ task }) => task);
  return [...new Set([...open, ...[...awaited, ...troubled].flatMap((name) => envelopes.tasksNamed(name))])];
}
