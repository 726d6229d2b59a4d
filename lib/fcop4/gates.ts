import { Refusal } from "@/lib/base/refusal";
import { listed } from "@/lib/base/words";
import type { ReportEnvelope, ReviewEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { currentAttemptId } from "./attempts";
import { type Family, findBranchFamily } from "./family";
import { findHeadReport } from "./heads";
import type { Cited } from "./receipts";

function cite({ id, path, fault, v4 }: ReportEnvelope | ReviewEnvelope): Cited {
  if (v4?.sha256 && !fault) return { id, digest: v4.sha256 };
  const cause = fault ?? "It is not an FCoP 4 file";
  throw new Refusal("unreadable", `${path} cannot be cited: ${cause}. Correct it first.`, "INVALID_ENVELOPE");
}

/** A task that another file names as its parent or subject must be one that the reference can read. */
export function checkIsRelatable({ path, fault, v4 }: TaskEnvelope): void {
  if (v4 && !fault) return;
  const cause = fault ?? "It is not an FCoP 4 file";
  throw new Refusal("unreadable", `${path} cannot be referred to: ${cause}. Correct it first.`, "RELATION_INVALID");
}

/** The attempt under way, which every report and every move but a claim belongs to. */
export function requireAttempt(task: TaskEnvelope): string {
  const attempt = currentAttemptId(task);
  if (attempt) return attempt;
  throw new Refusal(
    "unreadable",
    `${task.id} is in ${task.stage}, but its file records no claim. If it was moved by hand, move it back to inbox.`,
    "ATTEMPT_MISMATCH",
  );
}

/** The report that a new one would replace. Null before the attempt's first. */
export function presentHead(task: TaskEnvelope, envelopes: Envelopes): Cited | null {
  const attempt = requireAttempt(task);
  const reports = envelopes.findReports(task);
  const { report, fault } = findHeadReport(task, reports, attempt);
  if (report) return cite(report);
  const rivals = reports.filter(({ v4 }) => v4?.attempt === attempt).map(({ path }) => path);
  if (fault === "REPORT_REQUIRED" && rivals.length === 0) return null;
  throw new Refusal(
    "ambiguous",
    `No one report speaks for ${task.id}: ${listed(rivals, 5)} do not replace one another in turn. Set the wrong one aside.`,
    "REPORT_HEAD_AMBIGUOUS",
  );
}

/** T3: the report that goes to review. */
export function requireHead(task: TaskEnvelope, envelopes: Envelopes): Cited {
  const head = presentHead(task, envelopes);
  if (head) return head;
  throw new Refusal(
    "evidence_incomplete",
    `${task.id} has no report for its current attempt. Its recipient files one with \`holdpoint report\`.`,
    "REPORT_REQUIRED",
  );
}

/** T4 and T5 answer the very bytes that were submitted. */
export function requireSubmitted(task: TaskEnvelope, envelopes: Envelopes): Cited {
  const head = requireHead(task, envelopes);
  const [submitted] = task.transitions.findLast(({ v4 }) => v4?.tool === "submit_task")?.v4?.evidence ?? [];
  if (submitted?.id === head.id && submitted.sha256 === head.digest) return head;
  const advice = !submitted
    ? "its file records no submission. If it was moved by hand, move it back to active"
    : submitted.id === head.id
      ? `${head.id} was edited since. Restore the file`
      : `${head.id} has since taken the place of ${submitted.id}. Set it aside`;
  throw new Refusal("evidence_changed", `${task.id} is in review, but ${advice}.`, "EVIDENCE_DIGEST_MISMATCH");
}

/** A branch is neither taken up nor reported on once its root is archived. */
export function checkRootIsOpen({ id, v4 }: TaskEnvelope, envelopes: Envelopes): void {
  if (!v4?.branchOf) return;
  const [root] = envelopes.withId("TASK", v4.branchOf);
  if (!root) {
    throw new Refusal(
      "not_found",
      `${id} is a branch of ${v4.branchOf}, which is missing. Restore it.`,
      "RELATION_INVALID",
    );
  }
  if (root.stage !== "archive") return;
  throw new Refusal(
    "wrong_stage",
    `${id} is a branch of ${root.id}, which is archived. Send a new task instead.`,
    "INVALID_TRANSITION",
  );
}

/** What the archiving of a root with branches rests on. */
interface Convergence {
  familyDigest: string;
  /** The review that converged them, the branches' heads, and the root's if the review names it. */
  evidence: Cited[];
}

/** T7: a family is archived only when all its branches are done, and its root only once they have converged. */
export function requireConvergence(task: TaskEnvelope, envelopes: Envelopes): Convergence | null {
  const family = findBranchFamily(task, envelopes);
  if (!family) return null;
  checkBranchesAreDone(task, family);
  if (family.root.id !== task.id) return null;
  const heads = family.branches.map((branch) => requireHead(branch.task, envelopes));
  const { convergence, digest } = family;
  if (!convergence || !digest) throw unconverged(task, envelopes);
  const rootHead = presentHead(task, envelopes);
  const ownHead = rootHead && convergence.v4?.references.includes(rootHead.id) ? [rootHead] : [];
  return { familyDigest: digest, evidence: [cite(convergence), ...heads, ...ownHead] };
}

function checkBranchesAreDone({ id }: TaskEnvelope, { branches, isTerminal }: Family): void {
  if (isTerminal) return;
  const open = branches.flatMap(({ task }) => (task.stage === "done" || task.archived ? [] : task.id));
  throw new Refusal(
    "waiting",
    `${id} is archived only once every branch of its family is done. Accept ${listed(open, 5)} first.`,
    "BRANCH_NOT_TERMINAL",
  );
}

function unconverged(root: TaskEnvelope, envelopes: Envelopes): Refusal {
  const isStale = envelopes.findReviews(root).some(({ v4 }) => v4?.kind === "convergence");
  const state = isStale ? "have changed since they were merged" : "have not been merged";
  return new Refusal(
    "waiting",
    `The branches of ${root.id} ${state}. Merge them with FCoP's \`merge_branches\`, then archive it.`,
    isStale ? "FAMILY_CONVERGENCE_MISMATCH" : "FAMILY_CONVERGENCE_REQUIRED",
  );
}
