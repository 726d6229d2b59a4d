import type { AgentEvent } from "@/lib/activity/event";
import { LATEST_HELD, spareAmong } from "@/lib/activity/retention";
import { isOver } from "./acceptance";
import { gatherTaskFacts, subjectTask } from "./task-facts";
import type { Workspace } from "./workspace";

export const LONGEST_COMMAND_MS = 3_600_000;
/** Sorts after every time. */
const NEVER = "~";

/** Keeps a long-running server's events within bounds. What it drops is still in the files. */
export class EventEvictor {
  #evictAbove = 2 * LATEST_HELD;
  /** Tasks that were over when their events were weighed. */
  readonly #over = new Set<string>();

  evict(workspace: Workspace): void {
    const { activity, ledger } = workspace;
    if (activity.size <= this.#evictAbove) return;
    const open = new Map<string, boolean>();
    const isOfOpenTask = ({ agent, at }: AgentEvent): boolean => {
      const task = ledger.periods.taskAt(agent, at);
      if (task === null) return false;
      if (!open.has(task)) open.set(task, !this.#over.has(task) && isOpen(task, workspace));
      return open.get(task) === true;
    };
    activity.drop(spareAmong(activity.all(), isOfOpenTask));
    for (const [task, isStillOpen] of open) if (!isStillOpen) this.#over.add(task);
    this.#evictAbove = activity.size + Math.max(LATEST_HELD, activity.size / 2);
  }

  /** Shortly before the first claim of an open task, since a command may have begun before it and ended after. */
  neededFrom(day: string, workspace: Workspace): string {
    const periods = workspace.ledger.periods.since(day);
    for (const { task } of periods) if (!isOpen(task, workspace)) this.#over.add(task);
    const first = periods.find(({ task }) => !this.#over.has(task));
    return first ? new Date(Date.parse(first.from.at) - LONGEST_COMMAND_MS).toISOString() : NEVER;
  }

  /** A task that lost events is open again, so the files must be read anew. */
  regrets(workspace: Workspace): boolean {
    const regrets = [...this.#over].some((task) => isOpen(task, workspace));
    if (regrets) this.#over.clear();
    return regrets;
  }
}

/** A verification's runs count for as long as the task that it verifies is undecided. */
function isOpen(name: string, workspace: Workspace): boolean {
  if (workspace.ledger.retired.has(name)) return false;
  return workspace.envelopes.tasksNamed(name).some((task) => {
    const taskFacts = gatherTaskFacts(task, workspace);
    return [taskFacts, subjectTask(taskFacts)].some((each) => !each.task.archived && !isOver(each));
  });
}
