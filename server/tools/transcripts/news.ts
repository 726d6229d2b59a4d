import type { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { findCodingTool } from "@/server/tools/list";

/** Stands for the files at the end of a run that no hook saw end. It matches no content, so the run is stale. */
const UNSEEN = "unseen";

/** The name of the `tool` event that stands for a line which could not be read. */
export const UNREAD_LINE = "unread line";

/** What only a transcript tells of a live agent. */
export function isNarration(event: AgentEvent): boolean {
  const { kind } = event;
  return kind === "tool" ? event.name === UNREAD_LINE : kind === "message" || kind === "reasoning" || kind === "usage";
}

/**
 * What a transcript adds to the events that are known. Calls have the same id in both. What has no id in a hook is
 * recognised by its likeness, each known event standing for one that is told.
 */
export function newsIn(told: Activity, known: Activity): AgentEvent[] {
  return told.agents().flatMap((agent) => {
    const byId = new Map(known.by(agent).map((event) => [event.id, event]));
    const toldIds = new Set(told.by(agent).map(({ id }) => id));
    const hooked = known.by(agent).filter(({ id, transcribed }) => !transcribed && !toldIds.has(id));
    const twins = new Map<string, number>();
    for (const likeness of hooked.map(matchKey)) twins.set(likeness, (twins.get(likeness) ?? 0) + 1);
    return told.by(agent).flatMap((event) => {
      const same = byId.get(event.id);
      if (same) return eventUpdate(same, event);
      const left = twins.get(matchKey(event)) ?? 0;
      twins.set(matchKey(event), left - 1);
      const isOnlyAnEnding = event.kind === "shell" && !event.command;
      return left > 0 || isOnlyAnEnding ? [] : [event];
    });
  });
}

function matchKey(event: AgentEvent): string {
  const hasSharedId = !findCodingTool(event.tool)?.transcript?.idsDifferFromHooks;
  switch (event.kind) {
    case "shell":
      return hasSharedId ? event.id : `shell ${event.command}`;
    case "read":
    case "edit":
      return hasSharedId ? event.id : `${event.kind} ${event.path}`;
    case "tool":
      return hasSharedId || event.name === UNREAD_LINE ? event.id : "tool";
    case "prompt":
      return `prompt ${event.text.trim()}`;
    case "message":
    case "reasoning":
    case "turn_end":
    case "subagent_end":
      return `said ${event.text.trim().split("\n").at(-1)}`;
    case "subagent_start":
      return hasSharedId ? event.id : event.kind;
    default:
      return event.id;
  }
}

/** A transcript fills in what a hook could not see. It never overrules what one saw. */
function eventUpdate(known: AgentEvent, told: AgentEvent): AgentEvent[] {
  if (known.kind === "shell" && told.kind === "shell") {
    const isOpen = ["running", "unknown", "not_run"].includes(known.exit.kind);
    if (!isOpen || told.exit.kind === "running" || told.exit.kind === known.exit.kind) return [];
    const contentAfter = known.contentAfter ?? (known.contentBefore && UNSEEN);
    return [{ ...known, exit: told.exit, output: told.output ?? known.output, contentAfter }];
  }
  if (known.kind === "tool" && told.kind === "tool") return known.pending && !told.pending ? [told] : [];
  if (known.kind === "usage" && told.kind === "usage") return known.outputTokens === told.outputTokens ? [] : [told];
  const hasGrown = "text" in known && "text" in told && (told.text?.length ?? 0) > (known.text?.length ?? 0);
  return known.transcribed && isNarration(known) && hasGrown ? [told] : [];
}
