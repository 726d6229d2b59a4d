import type { AgentEvent } from "./event";

/** A server holds at least this many of the latest events, whatever they are. */
export const LATEST_HELD = 5000;

const READ_BY_EVIDENCE = new Set<AgentEvent["kind"]>(["shell", "edit", "turn_end", "subagent_end"]);

/** What a server can drop from memory without changing an open task's evidence or a seat. `events` are in time order. */
export function spareAmong(events: readonly AgentEvent[], isOfOpenTask: (event: AgentEvent) => boolean): AgentEvent[] {
  const sorts = new Set<string>();
  const isLatestOfItsSort = (event: AgentEvent): boolean => {
    const sort = `${event.agent} ${event.kind} ${retentionKey(event)}`;
    return !sorts.has(sort) && Boolean(sorts.add(sort));
  };
  return events
    .toReversed()
    .filter(
      (event, age) =>
        !isLatestOfItsSort(event) &&
        age >= LATEST_HELD &&
        !isAlwaysHeld(event) &&
        !(READ_BY_EVIDENCE.has(event.kind) && isOfOpenTask(event)),
    );
}

/** Its end is yet to come, or it says who made a commit or wrote an envelope. */
function isAlwaysHeld(event: AgentEvent): boolean {
  if (event.kind === "shell") return event.exit.kind === "running" || event.commit !== undefined;
  return event.kind === "tool" ? event.pending === true : isEnvelopeEdit(event);
}

/** Rules ask for an agent's latest edit of a file, run of a check, message and so on, never for those before it. */
function retentionKey(event: AgentEvent): string {
  if (event.kind === "edit") return `${event.worktree} ${event.path}`;
  if (event.kind === "shell") return (event.contentBefore ?? event.contentAfter) ? `${event.cwd} ${event.command}` : "";
  const isOwnWords = !event.subagent && "text" in event && Boolean(event.text);
  return event.kind === "turn_end" ? `${isOwnWords} ${event.content}` : String(isOwnWords);
}

export function isEnvelopeEdit(event: AgentEvent): event is AgentEvent & { kind: "edit" } {
  return event.kind === "edit" && /^fcop\/.*\/(TASK|REPORT|ISSUE|REVIEW)-[^/]*\.md$/.test(event.path);
}
