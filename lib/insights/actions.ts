import type { StreamEvent } from "@/lib/activity/event";
import { isBreach } from "@/lib/activity/verdicts";
import type { Collision } from "@/lib/collisions/collisions";
import type { Colour } from "@/lib/policy/action";
import type { Verdict } from "@/lib/policy/verdict";

export type GuardMode = "observe" | "enforce";
export type GuardedEvent = StreamEvent & { guard: Verdict };

export interface ActionDiff {
  patch: string;
  truncated: boolean;
}

export type ListedAction = GuardedEvent & {
  hasDiff: boolean;
  /** Only where it was asked for. */
  diff?: ActionDiff;
};

/** The latest few, newest first, and how many there are in all. */
export interface ActionList {
  total: number;
  latest: ListedAction[];
}

export interface Actions {
  mode: GuardMode;
  since: string;
  counts: Record<Colour, number>;
  collisions: Collision[];
  /** Red and unknown calls, and breaches of any colour. */
  red: ActionList;
  yellow: ActionList;
}

export const MODE_SENTENCES: Record<GuardMode, string> = {
  observe:
    "Breaches are recorded, and nothing is stopped. To deny them, set `guard: enforce` in `holdpoint.yaml` and run `holdpoint config accept`.",
  enforce:
    "Breaches are denied, and red actions wait for ADMIN. To only record them, set `guard: observe` in `holdpoint.yaml` and run `holdpoint config accept`.",
};

export function isGuarded(event: StreamEvent): event is GuardedEvent {
  return event.guard !== undefined;
}

/** Which list a call belongs in. A green one without a breach is only counted. */
export function listOf(event: GuardedEvent): "red" | "yellow" | null {
  const { colour } = event.guard;
  if (isBreach(event) || colour === "red" || colour === "unknown") return "red";
  return colour === "yellow" ? "yellow" : null;
}

export function countsOf(events: readonly GuardedEvent[]): Actions["counts"] {
  const counts = { green: 0, yellow: 0, red: 0, unknown: 0 };
  for (const { guard } of events) counts[guard.colour] += 1;
  return counts;
}

export function commitOf(event: StreamEvent): string | undefined {
  return event.kind === "shell" ? event.commit : undefined;
}

/** What the call was, in one text. */
export function callOf(event: StreamEvent): string {
  if (event.kind === "shell") return event.command;
  if (event.kind === "tool") return `${event.name} ${event.text ?? ""}`.trim();
  return "path" in event ? `${event.kind} ${event.path}` : event.kind;
}

/** What to call the file of a diff that names none. */
export function fileOf(event: StreamEvent): string {
  return event.guard?.paths?.join(", ") || ("path" in event ? event.path : "Changes");
}
