import { Refusal } from "@/lib/commands/refusal";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { idOf } from "@/lib/fcop/names";
import { standingOf } from "@/lib/judgments/standing";
import { type Dossier, dossierOf } from "./dossier";
import { termsOf } from "./terms";
import type { TaskLink } from "./views";
import type { Workspace } from "./workspace";

export interface Dependency extends TaskLink {
  /** Anything but `accepted` holds the dependent task up. */
  state: "accepted" | "open" | "cancelled" | "missing";
}

export function dependenciesOf({ after }: Dossier, workspace: Workspace): Dependency[] {
  return after.map((name) => {
    const task = taskCalled(name, workspace);
    if (!task) return { id: idOf(name), name, state: "missing" };
    const { acceptance } = standingOf(dossierOf(task, workspace));
    const state = acceptance === "accepted" ? "accepted" : acceptance === "void" ? "cancelled" : "open";
    return { id: task.id, name: task.name, state };
  });
}

export function unmetDependencies(dossier: Dossier, workspace: Workspace): Dependency[] {
  return dependenciesOf(dossier, workspace).filter(({ state }) => state !== "accepted");
}

export function checkNoCycle(task: TaskEnvelope, after: readonly string[], workspace: Workspace): void {
  const reached = new Set(after);
  for (const name of reached) {
    const earlier = taskCalled(name, workspace);
    if (earlier?.name === task.name) throw new Refusal("usage", `${task.id} would then wait for itself.`);
    for (const next of earlier ? termsOf(earlier, workspace.ledger.about(earlier.name)).after : []) reached.add(next);
  }
}

function taskCalled(name: string, { envelopes }: Workspace): TaskEnvelope | undefined {
  const [named] = envelopes.tasksNamed(name);
  const [withId, ...others] = envelopes.withId("TASK", idOf(name));
  return named ?? (others.length === 0 ? withId : undefined);
}
