import { listSeats } from "@/lib/seats/list-seats";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { toTask } from "@/lib/views/tasks/derive";
import type { Surroundings } from "@/lib/views/tasks/stuck";

/** For a question about one task: it derives only the tasks that the answer reaches. */
export function taskSurroundings(workspace: Workspace, now: number): Surroundings {
  return {
    seats: listSeats(workspace),
    now,
    taskNamed(name) {
      const taskFacts = findTaskFacts(name, workspace);
      return taskFacts ? toTask(taskFacts, workspace) : undefined;
    },
  };
}
