import { Refusal } from "@/lib/base/refusal";
import { listSeats } from "@/lib/seats/list-seats";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Sources } from "@/lib/views/needs/need";
import { gatherFacts, isDismissible, listNeeds } from "@/lib/views/needs/needs";
import { listOpenItems } from "@/lib/views/needs/open-items";
import { toCard } from "@/lib/views/tasks/card";
import type { TaskCard } from "@/lib/views/tasks/views";
import type { Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/store/team-lock";
import type { Handlers } from "./define";

export const statusHandlers: Handlers<"status" | "dismiss"> = {
  async status(_input, { project, workspace, observer, now }) {
    const sources = gatherSources(project);
    const { open } = gatherFacts(sources, now.getTime());

    // Asking git is the slow part, and only a line that asks for a judgment shows the answer.
    const assessed = new Map<string, TaskCard>();
    for (const { task, stuck } of open) {
      const envelope = workspace.envelopes.at(task.path);
      if (stuck?.cause !== "unjudged" || stuck.through.length > 0 || envelope?.type !== "TASK") continue;
      const taskFacts = gatherTaskFacts(envelope, workspace);
      const { evidence } = await observer.assess(taskFacts, workspace);
      assessed.set(task.path, toCard(taskFacts, evidence, workspace));
    }

    const tasks = sources.tasks.map((task) => assessed.get(task.path) ?? task);
    const needs = listNeeds({ ...sources, tasks }, now.getTime());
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
    const needs = listNeeds(gatherSources(context.project), context.now.getTime());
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

function gatherSources({ workspace, root }: Project): Sources {
  const cards = workspace.envelopes
    .all("TASK")
    .map((task) => toCard(gatherTaskFacts(task, workspace), null, workspace));
  return {
    tasks: cards,
    seats: listSeats(workspace),
    problems: workspace.faults,
    openItems: listOpenItems(workspace, isTeamRunning(root)),
  };
}
