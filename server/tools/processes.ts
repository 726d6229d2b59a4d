import type { AgentEvent } from "@/lib/activity/event";
import { getPresence } from "@/lib/seats/presence";
import { answeredPrompts, findAskedCommand } from "@/lib/seats/prompts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Project } from "@/server/store/project";
import { hasEnded, processSpace } from "@/server/system/ancestors";
import { processesUnder } from "@/server/system/process-tree";

/** Takes in what no hook tells and the tools' processes do: that one was killed, or that a prompt was approved. */
export async function followProcesses(project: Project): Promise<void> {
  const { ledger } = project.workspace;
  const space = processSpace();
  const starts = new Map(ledger.starts.map((start) => [ledger.resolveAgent(start.agent), start]));
  for (const [agent, { process: key, space: its, at }] of starts) {
    if (!key || its !== space) continue;
    const events = project.workspace.activity.by(agent);
    const edge = events.findLast(({ kind }) => kind === "session_start" || kind === "session_end");
    // A start is an event a moment before its process is in the ledger.
    if (events.length === 0 || (edge && edge.at > at && (edge.kind === "session_start" || edge === events.at(-1))))
      continue;
    const news = hasEnded(key) ? ending(agent, project.workspace) : await approvals(events, key);
    if (news.length > 0) project.follow(news);
  }
}

/** When it ended is not known, so it is put right after the last sign of life. */
function ending(agent: string, workspace: Workspace): AgentEvent[] {
  const { state, lastSeen, tool } = getPresence(agent, workspace);
  if (state === "ended" || !lastSeen) return [];
  const at = new Date(Date.parse(lastSeen) + 1).toISOString();
  return [{ kind: "session_end", id: `gone:${at}`, at, agent, tool: tool ?? undefined, approximate: true }];
}

async function approvals(events: readonly AgentEvent[], key: string): Promise<AgentEvent[]> {
  const asked = findAskedCommand(events);
  return asked ? answeredPrompts(asked, await processesUnder(Number.parseInt(key))) : [];
}
