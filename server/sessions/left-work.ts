import path from "node:path";
import type { Actor } from "@/lib/base/actor";
import { isDoubted } from "@/lib/evidence/verdict";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { refusalToClaim } from "@/lib/tasks/claiming";
import { lastDelivery } from "@/lib/tasks/session";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import { toTask } from "@/lib/views/tasks/derive";
import type { Session } from "@/server/context/context";
import { hasLeftTheFolder } from "./fate";
import type { TurnChanges } from "./snapshot";

/** The prompts' tasks that were sent back, by a judge or by the gate, and whose agent has gone. */
function listSentBack(actor: Actor, { project: { workspace } }: Session): TaskFacts[] {
  const wasSentBack = (name: string): boolean =>
    workspace.ledger.about(name).some(({ type }) => type === "judgment" || type === "pushed_back");
  return workspace.envelopes
    .openTasks(workspace.ledger.retired)
    .filter(({ name, stage }) => stage === "active" && wasSentBack(name))
    .map((task) => gatherTaskFacts(task, workspace))
    .filter((task) => task.origin === "session" && lastDelivery(task) && !refusalToClaim(actor, task, workspace));
}

function isBlocked(task: TaskFacts): boolean {
  return getAcceptance(task).acceptance === "blocked";
}

/** Those that are blocked, and whose work still lies in this folder. */
export async function listBlockedHere(actor: Actor, session: Session): Promise<TaskFacts[]> {
  const here: TaskFacts[] = [];
  for (const task of listSentBack(actor, session).filter(isBlocked))
    if (!(await hasLeftTheFolder(task, session))) here.push(task);
  return here;
}

/** The unfinished one whose files this turn edits. As a task of its own, undoing a bent test would be bending one. */
export async function findUnfinishedUnder(
  { store, own }: TurnChanges,
  actor: Actor,
  session: Session,
): Promise<string | null> {
  const edited = new Set(own.map((file) => path.posix.join(store.prefix, file)));
  for (const task of listSentBack(actor, session)) {
    const commit = lastDelivery(task)?.commit ?? "";
    // The snapshot may have been pruned.
    const delivered = await store.diff(`${commit}^`, commit).catch(() => []);
    if (!delivered.some((change) => edited.has(change.path)) || (await hasLeftTheFolder(task, session))) continue;
    if (isBlocked(task)) return task.task.name;
    const { verdict } = await session.observer.evidence(task, session.project.workspace);
    // What is on main already waits for the person.
    const { landing } = toTask(task, session.project.workspace);
    if (isDoubted(verdict) && landing.state !== "landed") return task.task.name;
  }
  return null;
}

/** For a conversation that starts beside blocked work. */
export function describeBlocked(taskFacts: TaskFacts): string {
  const { id, title } = taskFacts.task;
  const { verdict } = getAcceptance(taskFacts);
  return [
    `The work of ${id} (${JSON.stringify(title)}) lies in this folder, and was blocked: ${verdict ? reasonWithComments(verdict) : ""}`,
    `If your user asks you to go on with it, first run \`holdpoint task claim ${id}\`.`,
  ].join("\n");
}
