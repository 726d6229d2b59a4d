import { agentFor, configuredTeam } from "@/lib/settings/team";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { recordedCommits } from "@/lib/tasks/landing";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

/** What the standing order lands: the team's accepted work that nobody has tried to land since, in the order accepted. */
export function dueLandings(workspace: Workspace): { name: string; acceptedAt: string }[] {
  const { land, seats } = configuredTeam(workspace.settings);
  if (!land) return [];
  const agents = Object.keys(seats).map((seat) => workspace.ledger.resolveAgent(agentFor(seat)));
  return workspace.envelopes
    .all("TASK")
    .filter(({ stage }) => stage === "done")
    .map((task) => gatherTaskFacts(task, workspace))
    .filter(({ original, authors }) => !original && agents.some((agent) => authors.has(agent)))
    .flatMap((taskFacts) => {
      const { task, entries } = taskFacts;
      const { acceptance, verdict } = getAcceptance(taskFacts);
      if (acceptance !== "accepted" || !verdict || recordedCommits(entries).length === 0) return [];
      const isTried = entries.findLast(({ type }) => type === "landing" || type === "judgment")?.type === "landing";
      return isTried ? [] : [{ name: task.name, acceptedAt: verdict.at }];
    })
    .sort((a, b) => a.acceptedAt.localeCompare(b.acceptedAt));
}
