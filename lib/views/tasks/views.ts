import type { Contract } from "@/lib/evidence/change/contract";
import type { Diff } from "@/lib/evidence/change/diff";
import type { FileChange } from "@/lib/evidence/change/work";
import type { Checks } from "@/lib/evidence/checks/run";
import type { CheckState } from "@/lib/evidence/checks/runs";
import type { Evidence } from "@/lib/evidence/evidence";
import type { Priority, ReportStatus, Stage } from "@/lib/fcop/envelope";
import type { Claim, JudgmentAction } from "@/lib/fcop/judgment-record";
import type { Attempt } from "@/lib/fcop4/attempts";
import type { Judgment } from "@/lib/judgments/judgment";
import type { Acceptance } from "@/lib/tasks/acceptance";
import type { Landing } from "@/lib/tasks/landing";
import type { Clash, TaskLink } from "@/lib/tasks/workspace";

export interface Task {
  id: string;
  /** The file name without `.md`, which stays the same when the task moves. */
  name: string;
  /** From the project root. Unique, unlike ids and names in real workspaces. */
  path: string;
  title: string;
  origin: "written" | "session" | "branch";
  sender: string;
  /** The seat that really sent it, such as `PM.TEMP` acting as `PM`. */
  actingSeat: string | null;
  recipient: string;
  /** The recipient with its slot, if any: `DEV` or `DEV.2`. */
  seat: string;
  priority: Priority;
  parent: string | null;
  /** For a verification task, the task that it verifies. */
  verifies: TaskLink | null;
  /** The verification task that its latest release sent. */
  verifiedIn: TaskLink | null;
  /** The tasks that must be accepted before this one can be claimed, and are not yet. */
  waitsFor: TaskLink[];
  stage: Stage;
  stageSince: string | null;
  changedAt: string;
  reports: string[];
  /** The agent that last claimed it, or ADMIN. */
  claimant: string | null;
  /** The recipient's latest report that no judgment has answered. Its text is cut short. */
  lastReport: { status: ReportStatus; by: string; at: string; text: string } | null;
  /** The latest claim since the last judgment. */
  claim: Claim | null;
  acceptance: Acceptance;
  landing: Landing;
  /** A session's work that was thrown away. */
  discarded?: true;
  /** A session's task that needs nobody, as the ledger has recorded. */
  retired?: true;
  /** It was blocked or escalated, and has been reported done since. */
  answersJudge?: true;
  clashes?: Clash[];
  /** The judgment that decides `acceptance`, and the claim that it answered. */
  verdict: { by: string; at: string; override: boolean; claim: Claim | null; reason: string } | null;
  /** Causes of the problems that concern this file. */
  problems: string[];
  /** FCoP 4: the number of its current attempt, or 0 before the first claim. */
  attempt?: number;
  /** FCoP 4: the id of the root that it is a branch of. */
  branchOf?: string | null;
}

export interface CardEvidence extends Pick<Evidence, "verdict" | "summary" | "diagnostics"> {
  /** These three count rows. */
  met: number;
  failed: number;
  total: number;
}

/** A task on the live board. Its claim's text is cut short. */
export interface TaskCard extends Task {
  /** For tasks in active and review, once their facts are read. */
  evidence: CardEvidence | null;
  /** Git shows that its work is not yet on the branch where work lands. */
  unlanded?: true;
  /** What its rows say of each check, for its author's card. */
  checks?: { name: string; state: CheckState }[];
  /** Tells a page when to ask for the detail again. A new title, priority or `changedAt` alone does not change it. */
  revision: string;
  /** For a root, how many branches it has. */
  branches?: number;
}

export interface Report {
  id: string;
  path: string;
  task: string | null;
  /** The field, or `thread_key` or `body`, through which it names its task. */
  via: string | null;
  sender: string;
  actingSeat: string | null;
  status: ReportStatus;
  at: string;
  commits: string[];
  tests: number | null;
  body: string;
  /** FCoP 4 only. */
  lineage?: Lineage;
}

/** Where a report stands among its task's attempts. Only the `head` speaks for the task. */
export interface Lineage {
  /** Null where it names no attempt of this task. */
  attempt: number | null;
  state: "head" | "replaced" | "earlier" | "ambiguous" | "stray";
  replacedBy: string | null;
}

export interface Relative extends TaskLink {
  title: string;
  seat: string;
  stage: Stage;
}

/** An FCoP 4 root with its branches, oldest first. */
export interface FamilyView {
  root: Relative;
  branches: (Relative & { head: string | null })[];
  /** Null while any branch lacks a report head. */
  digest: string | null;
  /** `outdated`: it was converged, but not as the branches are now. */
  state: "open" | "ready" | "outdated" | "converged";
  convergence: { id: string; by: string; at: string; body: string } | null;
}

export interface Issue {
  id: string;
  path: string;
  title: string;
  sender: string;
  severity: string;
  open: boolean;
  task: string | null;
  at: string;
  body: string;
}

export type OpenIssue = Omit<Issue, "body" | "open">;

export interface TaskDetail extends Task {
  /** It has a commit or a snapshot that could land. */
  hasDelivery: boolean;
  body: string;
  contract: Contract | null;
  /** All the tasks that it comes after, accepted or not. */
  after: TaskLink[];
  evidence: Evidence;
  /** As they stand today, even where acceptance froze the evidence. */
  rowsNow: Evidence["rows"];
  checks: Checks;
  /** The hash of the delivered commit. Without one there can be no fresh run. */
  delivered: string | null;
  /** The verification task that its latest release sent, unless that is void. */
  verification: (TaskLink & { seat: string; stage: Stage }) | null;
  reportFiles: Report[];
  /** Oldest first. */
  judgments: Judgment[];
  /** What a judge may do now. `override` says that it would need an override and a reason. */
  actions: { action: JudgmentAction; override: boolean }[];
  /** Why it is not moving. That depends on the clock, so only `task show` sets it. */
  stuck?: Stuck | null;
  /** FCoP 4 only, oldest first. */
  attempts?: Attempt[];
  family?: FamilyView | null;
}

export interface TaskCommit {
  hash: string;
  subject: string;
  at: string;
  owner: "own" | "unattributed";
  /** `added` and `removed` count lines, and are null for a binary file. */
  files: (FileChange & { added: number | null; removed: number | null; forbidden: boolean })[];
}

/** A task's work as one diff, with paths from the project's root. */
export interface TaskDiff extends Diff {
  /** The commit or snapshot that it leads to. Null for the working files. */
  to: string | null;
  /** The files that only commits or edits of unknown authorship change. */
  unattributed: string[];
  forbidden: string[];
}

export interface WorkspaceInfo {
  name: string;
  root: string;
  /** Such as "FCoP 3". Null when the project has no workspace yet. */
  format: string | null;
  /** Why nothing can be written, if so. */
  readOnly: string | null;
  leader: string;
  /** The branch that work lands on, once that is known. */
  landsOn?: string;
  /** A prompt is a task. */
  hasSessions?: boolean;
  /** An FCoP 4 workspace that has not adopted Holdpoint's authorization profile, so no gated move can be made. */
  needsProfile?: boolean;
  /** Set by a live server while `holdpoint team` runs here. */
  isTeamRunning?: boolean;
  /** Set by a live server that has just started: how many earlier tasks have no card yet. Problems come after them. */
  unread?: Partial<Record<Stage | "retired", number>>;
}

export type Cause =
  | "cycle"
  | "missing"
  | "cancelled"
  | "escalated"
  | "reported_blocked"
  | "unjudged"
  | "blocked"
  | "empty_seat"
  | "set_aside"
  | "prompt"
  | "idle"
  | "quiet"
  | "ended"
  /** It waits for work that is going well. */
  | "waiting";

/** Why a task is not moving. */
export interface Stuck {
  /** The root cause, which may lie in another task. */
  cause: Cause;
  text: string;
  /** The tasks that lead to the cause, nearest first. Empty when it lies in the task itself. */
  through: TaskLink[];
}
