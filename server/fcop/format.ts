import type { Contract } from "@/lib/evidence/change/contract";
import type { IssueEnvelope, Priority, Stage, TaskEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import type { Step } from "./steps";

/** Who writes, in which role, and when. A slot or ADMIN may write in a role's name. */
export interface Signature {
  seat: string;
  role: string;
  at: Date;
}

export interface TaskDraft {
  to: string;
  title: string;
  body: string;
  priority: Priority;
  parent: TaskEnvelope | null;
  contract: Contract | null;
  after: TaskEnvelope[];
  verifies?: TaskEnvelope;
  /** The caller's name for this request, so that repeating it makes no second task. */
  operationId?: string;
}

export interface ReportDraft {
  task: TaskEnvelope;
  status: string;
  body: string;
  commits: string[];
  tests: number | null;
  /** It also takes the task to review. */
  submits: boolean;
}

export interface IssueDraft {
  title: string;
  body: string;
  severity: string;
  task: TaskEnvelope | null;
}

export interface JudgmentDraft {
  task: TaskEnvelope;
  record: JudgmentRecord;
  /** The stages that it takes the task through, in order. */
  moves: readonly Stage[];
}

export interface NewFile {
  name: string;
  step: Extract<Step, { do: "publish" | "create" }>;
}

/** A file with all that must be written along with it. `steps` includes the file's own. */
export interface Plan {
  file: NewFile;
  steps: Step[];
}

/** How one version of FCoP writes. It only plans, or refuses: the journal carries the steps out. */
export interface EnvelopeWriter {
  task(draft: TaskDraft, by: Signature): NewFile;
  report(draft: ReportDraft, by: Signature): Plan;
  issue(draft: IssueDraft, by: Signature): NewFile;
  judgment(draft: JudgmentDraft, by: Signature): Plan;
  closeIssue(issue: IssueEnvelope, resolution: string, by: Signature): Step[];
  reopenIssue(issue: IssueEnvelope, reason: string, by: Signature): Step[];
  /** A move that has no report or judgment of its own. */
  move(task: TaskEnvelope, to: Stage, by: Signature): Step[];
}

/** What `init` lays out in `fcop/`. */
export interface Layout {
  folders: readonly string[];
  manifest(at: Date): string;
}
