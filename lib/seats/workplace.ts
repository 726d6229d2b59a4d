import type { AgentEvent } from "@/lib/activity/event";
import { findTool } from "@/lib/tools/tools";

/** The event that says where an agent works now. `call` is the tool's id for the call that asks, if it gives one. */
export function workplaceOf(all: readonly AgentEvent[], call: unknown): AgentEvent | undefined {
  const own = all.find(({ id }) => id === call);
  const asking = own ?? all.findLast((event) => isInSessionFolder(event) || event.kind === "shell");
  // Each sub-agent may have a worktree of its own.
  const events = all.filter(({ subagent, transcribed }) => subagent === asking?.subagent && !transcribed);
  const moves = new Set(events.filter(isInSessionFolder).map(({ worktree }) => worktree)).size > 1;
  // Some tools never leave their first folder. Their agents work elsewhere by naming full paths.
  const edit = moves ? undefined : events.findLast(({ kind }) => kind === "edit");
  const isElsewhere = edit && edit.worktree !== asking?.worktree;
  return isElsewhere && !findTool(edit.tool)?.followsAgent ? edit : asking;
}

function isInSessionFolder({ kind, transcribed }: AgentEvent): boolean {
  return !transcribed && (kind === "tool" || kind === "prompt" || kind === "session_start");
}
