import type { StreamEvent } from "./event";

/** Every kind of event, in the groups that the page filters by. */
export const KIND_GROUPS: Readonly<Record<string, StreamEvent["kind"][]>> = {
  Commands: ["shell"],
  Edits: ["edit"],
  Reads: ["read"],
  "Other tools": ["tool"],
  Messages: ["prompt", "message", "turn_end", "waiting", "idle"],
  Reasoning: ["reasoning"],
  "Sub-agents": ["subagent_start", "subagent_end"],
  Tokens: ["usage"],
  Checks: ["check", "proof"],
  "Tasks and judgments": ["move", "report", "judgment", "push_back"],
  "Leases and handoffs": ["lease", "handoff", "triage"],
  "Team turns": ["team"],
  "Seats and settings": ["seat", "request", "settings", "session_start", "session_end"],
};

export const EVENT_KINDS: readonly string[] = Object.values(KIND_GROUPS).flat();
