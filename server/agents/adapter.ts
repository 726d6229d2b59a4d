import type { AgentDetail, EventOrigin } from "@/lib/activity/event";

/** An event as a tool reports it. Its `cwd` and `path` are as the tool gave them, and what is missing is filled in. */
export type ReportedEvent = AgentDetail & Partial<EventOrigin>;

export interface Adapter {
  /** Throws where the payload is not this tool's. */
  eventsOf(payload: unknown): ReportedEvent[];
}
