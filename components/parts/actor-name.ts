import type { StreamEvent } from "@/lib/activity/event";
import { withShortIds, UNBOUND } from "@/lib/base/actor";

/** The seat that its agent held at the time or, without one, the agent. */
export function actorName({ seat, agent }: Pick<StreamEvent, "seat" | "agent">): string {
  return seat && seat !== UNBOUND ? seat : withShortIds(agent);
}
