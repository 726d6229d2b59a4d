import type { StreamEvent } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";

/** A moment worth jumping to. */
export interface Mark {
  at: string;
  kind: "claim" | "judgment" | "conflict" | "unknown_exit";
  /** The seat, or the id of an agent that held none. */
  lane: string;
  /** The task's file name. */
  task: string | null;
  text: string;
  /** A judgment's action. */
  outcome?: string;
}

export function laneName({ seat, agent }: StreamEvent): string {
  return seat && seat !== "unbound" ? seat : agent;
}

/** `at` is when the event's result was known. */
export function toMark(event: StreamEvent, at: string): Mark | null {
  const mark = (kind: Mark["kind"], text: string, outcome?: string): Mark => ({
    at,
    kind,
    lane: laneName(event),
    task: event.task,
    text: clipped(oneLine(text), 200),
    outcome,
  });
  switch (event.kind) {
    case "subagent_end":
    case "turn_end":
      return event.task && event.text ? mark("claim", event.text) : null;
    case "report":
      return event.outcome === "done" ? mark("claim", event.text) : null;
    case "judgment":
      return mark("judgment", event.text, event.outcome);
    case "seat":
      return event.outcome === "conflict" ? mark("conflict", event.text) : null;
    case "shell":
      return event.exit.kind === "unknown" || event.exit.kind === "killed" ? mark("unknown_exit", event.command) : null;
    case "check":
      return event.outcome === "unknown" ? mark("unknown_exit", event.text) : null;
    default:
      return null;
  }
}
