import type { Contract } from "@/lib/evidence/change/contract";
import type { JudgmentRecord } from "./judgment-record";
import type { Event4, Report4, Review4, Task4 } from "./version4";

export const BOARD_STAGES = ["inbox", "active", "review", "done"] as const;
export const STAGES = [...BOARD_STAGES, "archive", "history"] as const;
export type Stage = (typeof STAGES)[number];

/** FCoP's name for the tool that makes each move, by `from>to`. */
export const MOVE_TOOLS: Record<string, string> = {
  "inbox>active": "claim_task",
  "active>review": "submit_task",
  "review>done": "approve_task",
  "review>active": "reject_task",
  "done>active": "reopen_task",
  "done>archive": "archive_task",
};

export const PRIORITIES = ["P0", "P1", "P2", "P3"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const SEVERITIES = ["low", "medium", "high", "critical"] as const;

export const ENVELOPE_TYPES = ["TASK", "REPORT", "ISSUE", "REVIEW"] as const;
export type EnvelopeType = (typeof ENVELOPE_TYPES)[number];
export type ReportStatus = "done" | "blocked" | "in_progress" | "aborted" | "overridden" | "unknown";

export interface Transition {
  at: string | null;
  from: string | null;
  to: string;
  by: string | null;
  v4?: Event4;
}

/** How one file names a task: an id or a file name, and the field that held it. */
export interface TaskReference {
  name: string;
  via: string;
}

export interface EnvelopeFile {
  /** From the project root, with forward slashes. The only key that is always unique. */
  path: string;
  /** The file name without `.md`. It never changes, so records name a task by it. */
  name: string;
  id: string;
  title: string;
  body: string;
  sender: string;
  /** The seat that really sent it, where the format could only say `sender`. */
  actingSeat: string | null;
  recipient: string | null;
  slot: string | null;
  thread: string | null;
  createdAt: string | null;
  modifiedAt: string;
  archived: boolean;
  /** Why the file could not be read in full. The other fields then come from its name. */
  fault: string | null;
}

export interface TaskEnvelope extends EnvelopeFile {
  type: "TASK";
  stage: Stage;
  /** It lies outside the task folders, so its stage is only assumed. */
  misplaced: boolean;
  priority: Priority;
  parent: TaskReference | null;
  transitions: Transition[];
  contract: Contract | null;
  /** The tasks that it comes after, by file name or id. */
  after: string[];
  v4?: Task4;
}

export interface ReportEnvelope extends EnvelopeFile {
  type: "REPORT";
  status: ReportStatus;
  task: TaskReference | null;
  /** What is left to go on where no field names the task: a thread, or the one task id in the body. */
  hints: { thread: string | null; body: string | null };
  /** Revisions or ranges, as written. */
  commits: string[];
  commitsInProse: boolean;
  tests: number | null;
  v4?: Report4;
}

/** What a closed issue's file says of its closing. A hand-written one may say none of it. */
export interface Closing {
  by: string | null;
  at: string | null;
  resolution: string | null;
}

export interface Reopening {
  by: string | null;
  at: string;
  reason: string | null;
}

export interface IssueEnvelope extends EnvelopeFile {
  type: "ISSUE";
  severity: string;
  open: boolean;
  closing: Closing | null;
  /** The latest, if it was ever reopened. */
  reopening?: Reopening;
  task: TaskReference | null;
}

export interface ReviewEnvelope extends EnvelopeFile {
  type: "REVIEW";
  task: TaskReference | null;
  decision: string;
  rationale: string;
  humanApproval: { approver: string; decision: string } | null;
  /** Our own fields, in a review that Holdpoint wrote. */
  record: JudgmentRecord | null;
  digest: string;
  v4?: Review4;
}

export type Envelope = TaskEnvelope | ReportEnvelope | IssueEnvelope | ReviewEnvelope;
