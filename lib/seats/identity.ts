import type { Caller } from "@/lib/base/actor";
import { filterEntries } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/tasks/workspace";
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
  const starts = filterEntries("agent_started", ledger.entries);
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

/** Which agent is calling. One with no id is known by its tool's process, or by the one call to us that hooks saw begin. */
export function identify(caller: Extract<Caller, { kind: "agent" }>, { ledger, activity }: Workspace): string | null {
  if (caller.id) return ledger.resolveAgent(caller.id);
  const starts = filterEntries("agent_started", ledger.entries).filter(
    ({ tool }) => tool === caller.tool && !findTool(tool)?.sharesProcess,
  );
  for (const process of caller.processes ?? []) {
    const started = starts.findLast((start) => start.process === process);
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
