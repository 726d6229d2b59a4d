import { STAGES } from "@/lib/fcop/envelope";
import { byWriting } from "@/lib/fcop/names";
import { sceneIn } from "@/lib/needs/scene";
import { stuckOf } from "@/lib/needs/stuck";
import { briefOf } from "@/lib/workspace/brief";
import { detailOf, taskOf } from "@/lib/workspace/derive";
import { dossierOf } from "@/lib/workspace/dossier";
import type { TaskDetail } from "@/lib/workspace/views";
import type { Context, Handlers } from "./context";

export const queryHandlers: Handlers<"task list" | "task show" | "task brief" | "evidence"> = {
  "task list": ({ all }, { workspace }) =>
    workspace.envelopes
      .all("TASK")
      .filter(({ archived }) => all || !archived)
      .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || byWriting(a, b))
      .map((task) => taskOf(dossierOf(task, workspace), workspace)),

  async "task show"({ task }, context) {
    const shown = await detail(task, context);
    return { ...shown, stuck: stuckOf(shown, sceneIn(context.workspace, context.now.getTime())) };
  },

  async "task brief"({ task }, context) {
    const shown = await detail(task, context);
    return { task: shown.id, text: briefOf(shown) };
  },

  evidence: async ({ task }, context) => (await detail(task, context)).evidence,
};

async function detail(task: string, context: Context): Promise<TaskDetail> {
  const dossier = context.dossier(task);
  const assessment = await context.observer.assess(dossier, context.workspace);
  return detailOf(dossier, assessment, context.workspace);
}
