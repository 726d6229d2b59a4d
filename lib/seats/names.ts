import { withShortIds } from "@/lib/base/actor";
import { TOOL_NAMES, TOOLS } from "@/lib/tools/tools";
import type { Presence, Seat } from "./seat";

/** The tool's name and the start of the id: "Tool · 7f3a91be". */
export function agentLabel({ agent, tool }: Pick<Presence, "agent" | "tool">): string {
  const known = TOOLS.find((each) => each === tool);
  return tool ? `${known ? TOOL_NAMES[known] : tool} · ${withShortIds(agent)}` : withShortIds(agent);
}

/** The first of DEV.2, DEV.3 … that nobody holds. */
export function freeSlot(role: string, seats: readonly Seat[]): string {
  const held = new Set(seats.map(({ seat }) => seat));
  let number = 2;
  while (held.has(`${role}.${number}`)) number++;
  return `${role}.${number}`;
}
