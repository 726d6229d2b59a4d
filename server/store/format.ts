import type { Contract } from "@/lib/evidence/contract";
import type { IssueEnvelope, Priority, Stage, TaskEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentRecord } from "@/lib/judgments/record";
import type { Kernel } from "./fcop4/kernel";
import type { Step } from "./journal";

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
}

export interface ReportDraft {
  task: TaskEnvelope;
  status: string;
  body: string;
  commits: string[];
  tests: number | null;
}

export interface IssueDraft {
  title: string;
  body: string;
  severity: string;
  task: TaskEnvelope | null;
}

export interface NewFile {
  name: string;
  step: Extract<Step, { do: "publish" }>;
}

/** How one version of FCoP writes. It only plans: the journal carries the steps out. */
export interface EnvelopeWriter {
  task(draft: TaskDraft, by: Signature): NewFile;
  report(draft: ReportDraft, by: Signature): NewFile;
  issue(draft: IssueDraft, by: Signature): NewFile;
  review(task: TaskEnvelope, record: JudgmentRecord, by: Signature): NewFile;
  closeIssue(issue: IssueEnvelope, resolution: string, by: Signature): Step[];
  /** Takes a task through each of these stages in turn. */
  move(task: TaskEnvelope, stages: readonly Stage[], by: Signature): Step[];
}

/** A workspace's version of FCoP. All are read alike; they differ in how, and whether, they are written. */
export type Format = { name: string; folder: string; kernel?: Kernel } & (
  { writer: EnvelopeWriter } | { readOnly: string }
);
