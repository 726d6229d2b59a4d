import type { Caller } from "@/lib/base/actor";
import type { Workspace } from "@/lib/tasks/workspace";
import { isInteractiveShell, runsTool } from "@/lib/tools/programs";
import { findTool } from "@/lib/tools/tools";

interface Start {
  agent: string;
  tool: string | null;
  process: string | null;
  commandLine: string;
  isRestart: boolean;
}

/** The agent that a new conversation goes on as: the one that the same tool process was running before it. */
export function earlierSelf(
  { agent, tool, process, commandLine, isRestart }: Start,
  { ledger, activity }: Workspace,
): string | null {
  const { starts } = ledger;
  if (!tool || !process || findTool(tool)?.sharesProcess) return null;
  if (starts.some((start) => start.agent === ledger.resolveAgent(agent))) return null;
  const before = starts.findLast((start) => start.process === process && start.tool === tool);
  if (!before) return null;
  const earlier = ledger.resolveAgent(before.agent);
  const hasEnded =
    activity.by(earlier).findLast(({ kind }) => kind === "session_start" || kind === "session_end")?.kind ===
    "session_end";
  return isRestart || (hasEnded && commandLine.includes(tool)) ? earlier : null;
}

/** A caller with no agent's variables is still an agent if it runs under a tool that an agent started in. */
export function trueCaller(caller: Caller, { ledger }: Pick<Workspace, "ledger">): Caller {
  if (caller.kind === "agent" || !caller.processes) return caller;
  const { processes, channel } = caller;
  const { starts } = ledger;
  for (const [depth, { key, commandLine }] of processes.entries()) {
    const tool = starts.findLast((start) => start.process === key)?.tool;
    if (!tool || !runsTool(commandLine, tool)) continue;
    const isTerminal = findTool(tool)?.sharesProcess && isInteractiveShell(processes[depth - 1]?.commandLine ?? "");
    if (!isTerminal) return { kind: "agent", id: null, tool, channel, processes };
  }
  return caller;
}

/** Which agent is calling. One with no id is known by its tool's process, or by the one call to us that hooks saw begin. */
export function identify(caller: Extract<Caller, { kind: "agent" }>, { ledger, activity }: Workspace): string | null {
  if (caller.id) return ledger.resolveAgent(caller.id);
  const starts = ledger.starts.filter(({ tool }) => tool === caller.tool && !findTool(tool)?.sharesProcess);
  for (const { key } of caller.processes ?? []) {
    const started = starts.findLast((start) => start.process === key);
    if (started) return ledger.resolveAgent(started.agent);
  }
  const [calling, ...others] = activity.agents().filter((agent) => {
    const last = activity.by(agent).at(-1);
    if (!caller.tool || last?.tool !== caller.tool) return false;
    if (last.kind === "shell") return last.exit.kind === "running" && /\bholdpoint\b/.test(last.command);
    return last.kind === "tool" && last.pending === true && caller.channel === "mcp";
  });
  return calling && others.length === 0 ? calling : null;
}
