import { lastDelivery } from "@/lib/tasks/session";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { toTask } from "@/lib/views/tasks/derive";
import { isRetired } from "@/lib/views/tasks/stuck";
import { readFates } from "@/server/commands/fates";
import type { Session } from "@/server/context/context";

/** Whether the agent's next edit begins another task: this one's work is on main, thrown away, or in another folder. */
export async function hasLeftTheFolder(taskFacts: TaskFacts, session: Session): Promise<boolean> {
  const { project, observer, worktree } = session;
  const delivery = lastDelivery(taskFacts);
  if (!delivery) return false;
  if (delivery.worktree !== worktree) return true;
  await readFates(session, { only: [taskFacts.task.name] });
  const task = toTask(taskFacts, project.workspace);
  const evidence = task.landing.state === "landed" ? await observer.evidence(taskFacts, project.workspace) : null;
  // A failure is the agent's to mend. A question waits for the person, and holds no later prompt.
  return isRetired({ ...task, evidence: evidence?.verdict === "failed" ? evidence : null });
}
