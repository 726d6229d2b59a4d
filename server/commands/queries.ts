import { STAGES } from "@/lib/fcop/envelope";
import { byWriting } from "@/lib/fcop/names";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { taskSurroundings } from "@/lib/views/needs/surroundings";
import { taskBrief } from "@/lib/views/tasks/brief";
import { toTaskDetail, toTask } from "@/lib/views/tasks/derive";
import { whyStuck } from "@/lib/views/tasks/stuck";
import type { TaskDetail } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";
import type { Handlers } from "./define";

export const queryHandlers: Handlers<"task list" | "task show" | "task brief" | "evidence"> = {
  "task list": ({ all }, { workspace }) =>
    workspace.envelopes
      .all("TASK")
      .filter(({ archived }) => all || !archived)
      .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || byWriting(a, b))
      .map((task) => toTask(gatherTaskFacts(task, workspace), workspace)),

  async "task show"({ task }, context) {
    const shown = await detail(task, context);
    return { ...shown, stuck: whyStuck(shown, taskSurroundings(context.workspace, context.now.getTime())) };
  },

  async "task brief"({ task }, context) {
    const shown = await detail(task, context);
    return { task: shown.id, text: taskBrief(shown) };
  },

  evidence: async ({ task }, context) => (await detail(task, context)).evidence,
};

async function detail(task: string, context: Context): Promise<TaskDetail> {
  const taskFacts = context.taskFacts(task);
  const assessment = await context.observer.assess(taskFacts, context.workspace);
  return toTaskDetail(taskFacts, assessment, context.workspace);
}
