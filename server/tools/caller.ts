import { type Caller, type Channel, isReservedName } from "@/lib/base/actor";
import { TOOL_FACTS } from "@/lib/tools/tools";

/** Every variable by which a caller is known to be an agent. */
export const AGENT_VARIABLES = [
  "HOLDPOINT_AGENT",
  "AI_AGENT",
  ...TOOL_FACTS.flatMap(({ variables }) => Object.values(variables)),
];

export function detectCaller(env: NodeJS.ProcessEnv, channel: Channel): Caller {
  const found = TOOL_FACTS.find(
    ({ variables, terminalVariable }) =>
      env[variables.conversation] || (env[variables.present] && !(terminalVariable && env[terminalVariable])),
  );
  const id = env.HOLDPOINT_AGENT?.trim() || (found && env[found.variables.conversation]) || null;
  // Several tools set AI_AGENT in their agents' shells.
  if (!id && !found && !env.AI_AGENT) return { kind: "admin", channel };
  return { kind: "agent", id: id && !isReservedName(id) ? id : null, tool: found?.id ?? null, channel };
}
