import { type Caller, type Channel, isReservedName } from "@/lib/base/actor";

/** What each coding tool sets in its shells. Gemini CLI says that it is there, but not which conversation. */
const TOOL_VARIABLES = [
  { tool: "claude", id: "CLAUDE_CODE_SESSION_ID", present: "CLAUDECODE" },
  { tool: "codex", id: "CODEX_SESSION_ID", present: "CODEX_THREAD_ID" },
  { tool: "gemini", id: "GEMINI_SESSION_ID", present: "GEMINI_CLI" },
  { tool: "cursor", id: "CURSOR_CONVERSATION_ID", present: "CURSOR_AGENT" },
];

/** Every variable by which a caller is known to be an agent. */
export const AGENT_VARIABLES = ["HOLDPOINT_AGENT", ...TOOL_VARIABLES.flatMap(({ id, present }) => [id, present])];

export function detectCaller(env: NodeJS.ProcessEnv, channel: Channel): Caller {
  const found = TOOL_VARIABLES.find(({ id, present }) => env[id] || env[present]);
  const id = env.HOLDPOINT_AGENT?.trim() || (found && env[found.id]) || null;
  if (!id && !found) return { kind: "admin", channel };
  return { kind: "agent", id: id && !isReservedName(id) ? id : null, tool: found?.tool ?? null, channel };
}
