import type { EventOrigin, StreamEvent } from "./event";
import type { Breach, GuardDecision } from "./guard-decision";

/** An allowed call needs no word. */
export const OUTCOME_WORDS: Record<GuardDecision["outcome"], string | null> = {
  allowed: null,
  approved: "approved",
  observed: "breach observed",
  denied: "denied",
};

export function isBreach({ guard }: EventOrigin): boolean {
  return guard?.outcome === "denied" || guard?.outcome === "observed";
}

export function eventBreaches({ guard }: EventOrigin): Breach[] {
  return guard?.breaches ?? [];
}

export function withoutDiff<Event extends EventOrigin>(event: Event): Event {
  return event.guard?.diff ? { ...event, guard: { ...event.guard, diff: undefined } } : event;
}

/** A denied command that never ran has no exit worth showing. One that ran all the same does. */
export function wasStopped(event: StreamEvent): boolean {
  return event.guard?.outcome === "denied" && event.kind === "shell" && event.exit.kind === "not_run";
}
