import { Refusal } from "@/lib/commands/refusal";
import { docketOf } from "@/lib/needs/docket";
import type { Sources } from "@/lib/needs/need";
import { factsOf, isDismissible, needsOf } from "@/lib/needs/needs";
import { seatsOf } from "@/lib/seats/roster";
import { cardOf } from "@/lib/workspace/card";
import { dossierOf } from "@/lib/workspace/dossier";
import type { TaskCard } from "@/lib/workspace/views";
import type { Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/team/presence";
import type { Handlers } from "./context";

export const statusHandlers: Handlers<"status" | "dismiss"> = {
  async status(_input, { project, workspace, observer, now }) {
    const sources = sourcesOf(project);
    const { open } = factsOf(sources, now.getTime());

    // Asking git is the slow part, and only a line that asks for a judgment shows the answer.
    const assessed = new Map<string, TaskCard>();
    for (const { task, stuck } of open) {
      const envelope = workspace.envelopes.at(task.path);
      if (stuck?.cause !== "unjudged" || stuck.through.length > 0 || envelope?.type !== "TASK") continue;
      const dossier = dossierOf(envelope, workspace);
      const { evidence } = await observer.assess(dossier, workspace);
      assessed.set(task.path, cardOf(dossier, evidence, workspace));
    }

    const tasks = sources.tasks.map((task) => assessed.get(task.path) ?? task);
    const needs = needsOf({ ...sources, tasks }, now.getTime());
    const total = (stage: string): number => open.filter(({ task }) => task.stage === stage).length;
    return {
      at: now.toISOString(),
      count: needs.length,
      needs,
      open: { inbox: total("inbox"), active: total("active"), review: total("review") },
      stuck: open.flatMap(({ task: { id, name, title }, stuck }) => (stuck ? [{ id, name, title, ...stuck }] : [])),
    };
  },

  dismiss({ ids }, context) {
    const needs = needsOf(sourcesOf(context.project), context.now.getTime());
    const chosen = [...new Set(ids)].map((id) => {
      const need = needs.find((other) => other.id === id);
      if (!need) throw new Refusal("not_found", `Needs you has no line "${id}" now. See \`holdpoint status\`.`);
      if (isDismissible(need)) return need;
      const ways = need.actions.map(({ line }) => `\`${line}\``).join(", ");
      throw new Refusal("usage", `Line ${id} stays until it is answered. Use ${ways}.`);
    });
    context.commit(chosen.map(({ id, reason }) => ({ type: "need_dismissed", need: id, text: reason })));
    return chosen;
  },
};

function sourcesOf({ workspace, root }: Project): Sources {
  const cards = workspace.envelopes.all("TASK").map((task) => cardOf(dossierOf(task, workspace), null, workspace));
  return {
    tasks: cards,
    seats: seatsOf(workspace),
    problems: workspace.faults,
    docket: docketOf(workspace, isTeamRunning(root)),
  };
}
