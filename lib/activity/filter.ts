import { seatRole } from "@/lib/base/actor";
import type { Colour } from "@/lib/base/colours";
import { eventBreaches, isBreach } from "./breaches";
import type { StreamEvent } from "./event";

/** The same filter narrows the live stream in a page and the history on the server. */
export interface EventFilter {
  /** By file name. */
  tasks?: readonly string[];
  seat?: string;
  agent?: string;
  kind?: readonly string[];
  colour?: Colour;
  problems?: boolean;
  search?: string;
}

const TROUBLE = new Set([
  "failed",
  "error",
  "crashed",
  "timed_out",
  "limit",
  "unknown",
  "blocked",
  "block",
  "escalate",
  "conflict",
  "pushed_back",
]);

export function isProblem(event: StreamEvent): boolean {
  if (isBreach(event)) return true;
  if (event.kind === "shell") return event.exit.kind === "code" ? event.exit.code !== 0 : event.exit.kind !== "running";
  return TROUBLE.has(("outcome" in event && event.outcome) || ("status" in event && event.status) || "");
}

export function passes(
  event: StreamEvent,
  { tasks, seat, agent, kind, colour, problems, search }: EventFilter,
): boolean {
  return (
    (!tasks || tasks.includes(event.task ?? "")) &&
    (!seat || event.seat === seat || seatRole(event.seat ?? "") === seat) &&
    (!agent || event.agent === agent) &&
    (!kind?.length || kind.includes(event.kind)) &&
    (!colour || event.guard?.colour === colour) &&
    (!problems || isProblem(event)) &&
    (!search || `${searchableText(event)}\n${decisionText(event)}`.toLowerCase().includes(search.toLowerCase()))
  );
}

function decisionText(event: StreamEvent): string {
  return [event.guard?.rule, ...eventBreaches(event).map(({ reason }) => reason)].join("\n");
}

function searchableText(event: StreamEvent): string {
  if (event.kind === "shell") return `${event.command}\n${event.output ?? ""}`;
  return ["name" in event && event.name, "path" in event && event.path, "text" in event && event.text]
    .filter(Boolean)
    .join("\n");
}
