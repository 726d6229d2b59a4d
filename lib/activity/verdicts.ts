import type { Colour } from "@/lib/policy/action";
import type { Breach, Verdict } from "@/lib/policy/verdict";
import type { EventOrigin, StreamEvent } from "./event";

export const EVERY_COLOUR = ["green", "yellow", "red", "unknown"] as const satisfies Colour[];

/** An allowed call needs no word. */
export const OUTCOME_WORDS: Record<Verdict["outcome"], string | null> = {
  allowed: null,
  approved: "approved",
  observed: "breach observed",
  denied: "denied",
};

export function isBreach({ guard }: EventOrigin): boolean {
  return guard?.outcome === "denied" || guard?.outcome === "observed";
}

export function breachesOf({ guard }: EventOrigin): Breach[] {
  return guard?.breaches ?? [];
}

export function withoutDiff<Event extends EventOrigin>(event: Event): Event {
  return event.guard?.diff ? { ...event, guard: { ...event.guard, diff: undefined } } : event;
}

/** A denied command that never ran has no exit worth showing. One that ran all the same does. */
export function wasStopped(event: StreamEvent): boolean {
  return event.guard?.outcome === "denied" && event.kind === "shell" && event.exit.kind === "not_run";
}
