import { isBreach } from "@/lib/activity/breaches";
import type { StreamEvent } from "@/lib/activity/event";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import type { Colour } from "@/lib/base/colours";
import type { Collision } from "@/lib/sharing/collisions/collisions";

export type GuardMode = "observe" | "enforce";
export type GuardedEvent = StreamEvent & { guard: GuardDecision };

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
export function actionListName(event: GuardedEvent): "red" | "yellow" | null {
  const { colour } = event.guard;
  if (isBreach(event) || colour === "red" || colour === "unknown") return "red";
  return colour === "yellow" ? "yellow" : null;
}

export function countColours(events: readonly GuardedEvent[]): Actions["counts"] {
  const counts = { green: 0, yellow: 0, red: 0, unknown: 0 };
  for (const { guard } of events) counts[guard.colour] += 1;
  return counts;
}

export function eventCommit(event: StreamEvent): string | undefined {
  return event.kind === "shell" ? event.commit : undefined;
}

/** What the call was, in one text. */
export function callText(event: StreamEvent): string {
  if (event.kind === "shell") return event.command;
  if (event.kind === "tool") return `${event.name} ${event.text ?? ""}`.trim();
  return "path" in event ? `${event.kind} ${event.path}` : event.kind;
}

/** What to call the file of a diff that names none. */
export function diffFileName(event: StreamEvent): string {
  return event.guard?.paths?.join(", ") || ("path" in event ? event.path : "Changes");
}
