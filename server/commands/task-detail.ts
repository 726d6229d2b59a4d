import { toTaskDetail } from "@/lib/views/tasks/derive";
import type { TaskDetail } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";

export async function readTaskDetail(task: string, context: Context): Promise<TaskDetail> {
  const taskFacts = context.taskFacts(task);
  const assessment = await context.observer.assess(taskFacts, context.workspace);
  return toTaskDetail(taskFacts, assessment, context.workspace);
}
