import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { stageRow } from "@/lib/tasks/stage-row";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { HealthFinding } from "./finding";

/** For a task that was moved by hand. One that is unreadable or in two folders is a finding of that kind already. */
export function driftOf(task: TaskEnvelope, workspace: Workspace): HealthFinding[] {
  if (task.archived || task.fault || task.misplaced) return [];
  const taskFacts = gatherTaskFacts(task, workspace);
  const { state, found } = stageRow(taskFacts);
  if (state !== "failed" || taskFacts.copies.length > 0) return [];
  const remedy = "Move the file back to the stage it came from. Claim, release and accept move it on.";
  return [{ code: "drift", path: task.path, cause: found, remedy }];
}
