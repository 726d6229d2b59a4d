import path from "node:path";
import type { Actor } from "@/lib/base/actor";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { filterEntries } from "@/lib/ledger/entry";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { refusalToClaim } from "@/lib/tasks/claiming";
import { lastDelivery } from "@/lib/tasks/session";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import type { Session } from "@/server/context/context";
import { hasLeftTheFolder } from "./fate";
import type { TurnChanges } from "./snapshot";

/** The prompts' tasks that were blocked, whose agent has gone, and whose work still lies in this folder. */
export async function listBlockedHere(actor: Actor, session: Session): Promise<TaskFacts[]> {
  const { workspace } = session.project;
  const blocked = workspace.envelopes
    .openTasks()
    .filter(({ name, stage }) => stage === "active" && filterEntries("judgment", workspace.ledger.about(name)).length)
    .map((task) => gatherTaskFacts(task, workspace))
    .filter((task) => task.origin === "session" && getAcceptance(task).acceptance === "blocked")
    .filter((task) => lastDelivery(task) && !refusalToClaim(actor, task, workspace));
  const here: TaskFacts[] = [];
  for (const task of blocked) if (!(await hasLeftTheFolder(task, session))) here.push(task);
  return here;
}

/** The one whose files this turn edits. As a task of its own, undoing a bent test would be bending one. */
export async function findBlockedUnder(
  { store, own }: TurnChanges,
  actor: Actor,
  session: Session,
): Promise<string | null> {
  const edited = new Set(own.map((file) => path.posix.join(store.prefix, file)));
  for (const task of await listBlockedHere(actor, session)) {
    const commit = lastDelivery(task)?.commit ?? "";
    // The snapshot may have been pruned.
    const delivered = await store.diff(`${commit}^`, commit).catch(() => []);
    if (delivered.some((change) => edited.has(change.path))) return task.task.name;
  }
  return null;
}

/** For a conversation that starts beside such work. */
export function describeBlocked(taskFacts: TaskFacts): string {
  const { id, title } = taskFacts.task;
  const { verdict } = getAcceptance(taskFacts);
  return [
    `The work of ${id} (${JSON.stringify(title)}) lies in this folder, and was blocked: ${verdict ? reasonWithComments(verdict) : ""}`,
    `If your user asks you to go on with it, first run \`holdpoint task claim ${id}\`.`,
  ].join("\n");
}
