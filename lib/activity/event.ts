import type { GuardDecision } from "./guard-decision";

/** What a check's JUnit XML says. */
export interface TestCounts {
  total: number;
  passed: number;
  failed: number;
  skipped: number;
  /** The names of the first few that failed. */
  failing: string[];
}

export type Exit = { kind: "code"; code: number } | { kind: "failed" | "running" | "killed" | "not_run" | "unknown" };

export interface ShellDetail {
  kind: "shell";
  /** Empty in an update that only says how an earlier command ended. */
  command: string;
  exit: Exit;
  output?: string;
  durationMs?: number;
  background?: boolean;
  /** The tool's own id for a background command. An update may name the command by this alone. */
  job?: string;
  /** `cwd` is where the command left its shell, which may not be where it began. */
  cwdIsFinal?: boolean;
  /** Holdpoint ran it and saw the result itself, rather than being told by a hook. */
  measured?: boolean;
  /** The commit that this command was seen making. */
  commit?: string;
  /** For a command that may be a check: digests of the project's files at its start and end, and its JUnit counts. */
  contentBefore?: string;
  contentAfter?: string;
  tests?: TestCounts;
  /** For a check that failed for want of a program or of its packages: what it lacked, and the remedy. */
  lacks?: string;
}

/** How the text of a request for permission begins. A tool's own notice of the same prompt may follow it. */
export const ASKS_TO_USE = "Asks to use";

/** What an agent did, the same for every tool. */
export type AgentDetail =
  | ShellDetail
  | { kind: "session_start" | "session_end" }
  /** Its tool says that it sits at its input line. That claims nothing. */
  | { kind: "idle" }
  /** With `background`, the agent has paused until a background task ends. */
  | { kind: "message"; text: string; background?: boolean }
  | { kind: "prompt" | "reasoning" | "subagent_start" | "waiting"; text: string }
  /** `content` is a digest of the project's files at that moment. */
  | { kind: "subagent_end" | "turn_end"; text: string; status?: string; content?: string }
  | { kind: "read"; path: string }
  | { kind: "edit"; path: string; added?: number; removed?: number }
  /** `pending` until the tool says that the call has ended. */
  | { kind: "tool"; name: string; text?: string; pending?: boolean }
  | { kind: "usage"; inputTokens?: number; outputTokens?: number };

/** What happened through Holdpoint. These are derived from the ledger, never stored twice. */
export interface OwnDetail {
  kind:
    | "move"
    | "seat"
    | "report"
    | "judgment"
    | "check"
    | "proof"
    | "settings"
    | "request"
    | "push_back"
    | "lease"
    | "handoff"
    | "triage"
    | "team";
  text: string;
  /** One word for the result: a report's status, a judgment's action, a check's result. */
  outcome?: string;
}

export interface EventOrigin {
  /** A later line with the same id and agent updates the event: a command's start, then its end. */
  id: string;
  at: string;
  agent: string;
  /** For a tool that gives its calls no id: a digest of the call, on its start and on the update that ends it. */
  call?: string;
  endsCall?: string;
  /** When its end was reported, if that was apart from its start. */
  endedAt?: string;
  /** Its source has no times, so `at` only keeps the order. */
  approximate?: boolean;
  /** It was read from a transcript or log, not reported by a hook. */
  transcribed?: boolean;
  tool?: string;
  subagent?: string;
  /** The project's folder in the git worktree where it happened. */
  worktree?: string;
  /** The working folder, from `worktree`. */
  cwd?: string;
  guard?: GuardDecision;
}

export type AgentEvent = EventOrigin & AgentDetail;
export type ShellEvent = EventOrigin & ShellDetail;

/** An event with the seat and the task (its file name) that its agent had at the time. */
export type StreamEvent = EventOrigin & (AgentDetail | OwnDetail) & { seat: string | null; task: string | null };

export function eventKey(event: EventOrigin): string {
  return `${event.agent} ${event.id}`;
}

export function byTime(a: { at: string }, b: { at: string }): number {
  return a.at < b.at ? -1 : a.at > b.at ? 1 : 0;
}

/** The files that an event changed. A call that was denied, or has yet to run, changed none. */
export function pathsWritten(event: AgentEvent | StreamEvent): string[] {
  if (event.kind === "edit") return [event.path];
  const hasRun = event.kind === "shell" ? event.exit.kind !== "not_run" : event.kind === "tool" && !event.pending;
  if (!hasRun || !event.guard || event.guard.outcome === "denied") return [];
  return (event.guard.paths ?? []).filter((path) => path !== "." && !path.includes("*"));
}
