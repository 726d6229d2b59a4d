import type { Evidence } from "@/lib/evidence/evidence";
import { STAGES } from "@/lib/fcop/envelope";
import { byWriting } from "@/lib/fcop/names";
import { detailOf, taskOf } from "@/lib/workspace/derive";
import { type Dossier, dossierOf } from "@/lib/workspace/dossier";
import { problemsOf } from "@/lib/workspace/problems";
import type { Context, Handlers } from "./context";

export const queryHandlers: Handlers<"task list" | "task show" | "evidence" | "doctor"> = {
  "task list": ({ all }, { workspace }) =>
    workspace.envelopes
      .all("TASK")
      .filter(({ archived }) => all || !archived)
      .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || byWriting(a, b))
      .map((task) => taskOf(dossierOf(task, workspace), workspace)),

  async "task show"({ task }, context) {
    const dossier = context.dossier(task);
    return detailOf(dossier, await shownEvidence(dossier, context), context.workspace);
  },

  evidence: ({ task }, context) => shownEvidence(context.dossier(task), context),

  doctor: (_input, { workspace }) => ({ problems: problemsOf(workspace) }),
};

async function shownEvidence(dossier: Dossier, { observer, workspace, session }: Context): Promise<Evidence> {
  const evidence = await observer.evidence(dossier, workspace);
  session.seen?.remember(evidence);
  return evidence;
}
