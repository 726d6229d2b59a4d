import { lastDelivery } from "@/lib/tasks/session";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Session } from "@/server/context/context";
import { snapshotStore } from "@/server/evidence/session-work";

/** Whether a session's work has been thrown away, or has reached the trunk with nothing held against it. `now` is a tree. */
export async function hasLeftTheFolder(
  taskFacts: TaskFacts,
  now: string,
  { project, observer, worktree }: Session,
): Promise<boolean> {
  const delivery = lastDelivery(taskFacts);
  if (!delivery) return false;
  if (delivery.worktree !== worktree) return true;
  const store = snapshotStore(project.root, worktree);
  const paths = new Set((await store.diff(`${delivery.commit}^`, delivery.commit)).map(({ path }) => path));
  const agree = async (a: string, b: string): Promise<boolean> =>
    !(await store.diff(a, b)).some(({ path }) => paths.has(path));
  if (await agree(`${delivery.commit}^`, now)) return true;
  const [trunk] = (await observer.repository?.trunks()) ?? [];
  const isOnTrunk = trunk !== undefined && (await agree(`refs/heads/${trunk}`, now).catch(() => false));
  return isOnTrunk && (await observer.evidence(taskFacts, project.workspace)).verdict !== "failed";
}
