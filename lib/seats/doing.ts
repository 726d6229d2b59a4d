import type { AgentEvent } from "@/lib/activity/event";
import type { Presence } from "./seat";

interface Doing {
  state: Presence["state"];
  /** The prompt that is still open. */
  asks: string | null;
}

/** What an agent is doing, from its own events and its sub-agents', which run side by side. */
export function doingAfter(events: readonly AgentEvent[]): Doing {
  const recent = latestTurn(events);
  const last = recent.at(-1);
  if (!last) return { state: "unseen", asks: null };
  const own = recent.findLast(({ subagent, kind }) => !subagent && kind !== "subagent_end" && kind !== "idle");
  if (own?.kind === "session_end") return { state: "ended", asks: null };
  const prompt = openPrompts(recent).at(-1);
  if (prompt) return { state: "waiting", asks: prompt.text };

  const isIdle = own?.kind === "turn_end" || own?.kind === "session_start" || last.kind === "idle";
  const helpers = new Map(recent.slice(own ? recent.indexOf(own) : 0).map((event) => [event.subagent, event.kind]));
  const isHelped = last.kind !== "idle" && [...helpers].some(([subagent, kind]) => subagent && kind !== "subagent_end");
  const awaitsJobs = own?.kind === "message" && own.background;
  return { state: isIdle && !isHelped && !awaitsJobs ? "waiting" : "working", asks: null };
}

export function openPrompts(events: readonly AgentEvent[]): (AgentEvent & { text: string })[] {
  const recent = latestTurn(events);
  return recent.flatMap((event, index) => (event.kind === "waiting" && isOpen(recent, index) ? [event] : []));
}

/** Nothing that was open before the person last spoke still is. */
function latestTurn(events: readonly AgentEvent[]): AgentEvent[] {
  const since = events.findLastIndex(({ kind, subagent }) => kind === "prompt" && !subagent);
  return events.slice(Math.max(since, 0)).filter(({ kind }) => kind !== "usage");
}

/** Few tools say that a prompt was answered or dismissed. What its asker did next does. */
function isOpen(events: readonly AgentEvent[], index: number): boolean {
  const [before, prompt] = [events[index - 1], events[index]];
  if (prompt?.endedAt) return false;
  // A notice repeats the request before it, and does not say whose that was.
  const asker = prompt?.subagent ?? (before?.kind === "waiting" ? before.subagent : undefined);
  return !events.some((event, place) => {
    if (event.kind === "idle") return place > index;
    if (event.subagent !== asker || event.kind === "waiting") return false;
    return place > index || (event.endedAt ?? "") > (prompt?.at ?? "");
  });
}
