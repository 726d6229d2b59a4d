import type { Colour } from "@/lib/base/colours";

/** What the guard made of a tool call. It is stored on the call's event, as `guard`. */
export interface GuardDecision {
  colour: Colour;
  rule: string;
  why: string;
  /** `observed` is a breach that only `enforce` would have denied. */
  outcome: "allowed" | "approved" | "observed" | "denied";
  breaches?: Breach[];
  /** The approval that it asked for, or used. */
  request?: string;
  /** The project's files that it writes. */
  paths?: string[];
  /** The files that it was about to change, as they were. It tells later whether they held someone else's work. */
  before?: { path: string; digest: string; changedAt: number }[];
  diff?: string;
}

export interface Breach {
  kind: "red" | "unbound" | "protected" | "task_file" | "leased" | "resource" | "duty" | "shell_rewrite" | "stale";
  /** Says what to do instead. */
  reason: string;
}
