import { type Caller, isReservedName } from "@/lib/base/actor";
import { TOOLS } from "@/lib/tools/tools";
import { detectCaller } from "@/server/tools/caller";
import { findCodingTool } from "@/server/tools/list";

/** Who makes an MCP call, by what its tool says of itself. The model writes the arguments, so they have no say. */
export function detectMcpCaller(env: NodeJS.ProcessEnv, clientName: string, meta: Record<string, unknown>): Caller {
  const found = detectCaller(env, "mcp");
  const inherited = found.kind === "agent" ? found : null;
  const tool = TOOLS.find((name) => clientName.toLowerCase().includes(name)) ?? inherited?.tool ?? null;
  // One tool may have been started from another's shell, whose variables then name the wrong agent.
  const isOwn = Boolean(env.HOLDPOINT_AGENT) || inherited?.tool === tool;
  const named = env.HOLDPOINT_AGENT ? null : findCodingTool(tool)?.mcpConversation?.(meta);
  const id = named ?? (isOwn ? inherited?.id : null);
  return { kind: "agent", id: id && !isReservedName(id) ? id : null, tool, channel: "mcp" };
}
