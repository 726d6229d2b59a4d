import { hashValue } from "@/lib/base/digest";
import type { ReportEnvelope, ReviewEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { currentAttemptId } from "./attempts";
import { findHeadReport } from "./heads";

interface Branch {
  task: TaskEnvelope;
  attempt: string | null;
  head: ReportEnvelope | null;
}

/** A root with the branches that work on it side by side. */
export interface Family {
  root: TaskEnvelope;
  /** By id, as they are hashed and cited. Never empty. */
  branches: Branch[];
  /** Null while any branch lacks a head. */
  digest: string | null;
  /** Every branch is in done or archive. */
  isTerminal: boolean;
  /** The review that converges the branches as they are now. */
  convergence: ReviewEnvelope | null;
}

/** The family of a root or of one of its branches. Null for a task that has none. */
export function findBranchFamily(task: TaskEnvelope, envelopes: Envelopes): Family | null {
  if (!task.v4) return null;
  const [root] = task.v4.branchOf ? envelopes.withId("TASK", task.v4.branchOf) : [task];
  const members = root ? envelopes.findBranches(root.id) : [];
  if (!root || members.length === 0) return null;
  const headFor = (member: TaskEnvelope): ReportEnvelope | null =>
    findHeadReport(member, envelopes.findReports(member)).report;
  const branches = members
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((member) => ({ task: member, attempt: currentAttemptId(member), head: headFor(member) }));
  const digest = hashFamily(root, branches);
  const converges = (review: ReviewEnvelope): boolean =>
    review.v4?.kind === "convergence" &&
    review.decision === "approved" &&
    review.v4.familyDigest === digest &&
    citesTheHeads(review.v4.references, branches, headFor(root));
  return {
    root,
    branches,
    digest,
    isTerminal: members.every(({ stage }) => stage === "done" || stage === "archive"),
    convergence: digest === null ? null : (envelopes.findReviews(root).find(converges) ?? null),
  };
}

function hashFamily(root: TaskEnvelope, branches: readonly Branch[]): string | null {
  if (branches.some(({ head }) => !head)) return null;
  return hashValue({
    contract: "fcop-family-v1",
    root_task_id: root.id,
    branches: branches.map(({ task, attempt, head }) => ({
      branch_task_id: task.id,
      attempt_id: attempt,
      report_id: head?.id,
      report_digest: head?.v4?.sha256,
    })),
  });
}

/** Exactly the branches' heads, with or without the root's. */
function citesTheHeads(references: string[], branches: readonly Branch[], rootHead: ReportEnvelope | null): boolean {
  const cited = new Set(references.filter((id) => id !== rootHead?.id));
  return cited.size === branches.length && branches.every(({ head }) => head && cited.has(head.id));
}
