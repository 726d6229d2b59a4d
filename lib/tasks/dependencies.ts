import { Refusal } from "@/lib/base/refusal";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { idFromName } from "@/lib/fcop/names";
import { getAcceptance } from "./acceptance";
import { type TaskFacts, gatherTaskFacts } from "./task-facts";
import { taskTerms } from "./terms";
import type { TaskLink, Workspace } from "./workspace";

interface Dependency extends TaskLink {
  /** Anything but `accepted` holds the dependent task up. */
  state: "accepted" | "open" | "cancelled" | "missing";
}

export function listDependencies({ after }: TaskFacts, workspace: Workspace): Dependency[] {
  return after.map((name) => {
    const task = taskCalled(name, workspace);
    if (!task) return { id: idFromName(name), name, state: "missing" };
    const { acceptance } = getAcceptance(gatherTaskFacts(task, workspace));
    const state = acceptance === "accepted" ? "accepted" : acceptance === "void" ? "cancelled" : "open";
    return { id: task.id, name: task.name, state };
  });
}

export function unmetDependencies(taskFacts: TaskFacts, workspace: Workspace): Dependency[] {
  return listDependencies(taskFacts, workspace).filter(({ state }) => state !== "accepted");
}

export function checkNoCycle(task: TaskEnvelope, after: readonly string[], workspace: Workspace): void {
  const reached = new Set(after);
  for (const name of reached) {
    const earlier = taskCalled(name, workspace);
    if (earlier?.name === task.name) throw new Refusal("usage", `${task.id} would then wait for itself.`);
    for (const next of earlier ? taskTerms(earlier, workspace.ledger.about(earlier.name)).after : []) reached.add(next);
  }
}

function taskCalled(name: string, { envelopes }: Workspace): TaskEnvelope | undefined {
  const [named] = envelopes.tasksNamed(name);
  const [withId, ...others] = envelopes.withId("TASK", idFromName(name));
  return named ?? (others.length === 0 ? withId : undefined);
}
