import type { Action } from "@/lib/activity/action";
import type { AgentDetail, EventOrigin } from "@/lib/activity/event";

/**
 * An event as a tool reports it. Its `cwd` and `path` are as the tool gave them, and what is missing is filled in.
 * One with an `action` has yet to happen, and the tool waits for the guard's answer.
 */
export type ReportedEvent = AgentDetail & Partial<EventOrigin> & { action?: Action };

/** One call of the hook, in our terms. */
export interface HookCall {
  /** The tool that really sent it, since one tool may run another's hooks. */
  tool: string | null;
  /** The tool's own id for the conversation, which its sub-agents share. */
  conversation: string | null;
  cwd: string | null;
  /** The main conversation's transcript, where the tool keeps one. */
  transcript: string | null;
  /**
   * The moments that need the full program. `restart` is a start in a tool that was already running, after a
   * clear, resume or compaction. `stop` is the main agent's turn ending normally. The hook itself adds `first_call`,
   * before a turn's first call that may write, and `first_edit`, after a write by an agent with no task.
   */
  moment: "start" | "restart" | "stop" | "end" | "first_call" | "first_edit" | null;
  events: ReportedEvent[];
  /** The tool's name for this event, where a reply to it reaches the main agent in mid-turn. */
  listens?: string;
}

/** How one tool's hooks speak. It is loaded on every tool call, so it stays free of heavy imports. */
export interface Adapter {
  /** Throws where the payload is not this tool's. An event that it does not know gives no events. */
  read(payload: unknown): HookCall;
  /** The reply that gives the agent this text at its start. */
  greet(text: string): object;
  /** The reply that adds this text to what the agent reads next. `event` is the call's `listens`. */
  tell?(text: string, event: string): object;
  /** The reply that keeps the agent's turn from ending, and tells it why. */
  pushBack(reason: string): object;
  /** The reply that keeps a tool call from happening, and tells the agent why. */
  deny(reason: string): object;
}
