import { ADMIN } from "@/lib/base/actor";
import type { Evidence } from "@/lib/evidence/evidence";
import type { ReviewEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentAction, JudgmentRecord } from "@/lib/fcop/judgment-record";
import { writtenAt } from "@/lib/fcop/names";
import { filterEntries } from "@/lib/ledger/entry";
import { type TaskFacts, reportedAt } from "@/lib/tasks/task-facts";

const JUDGING_KINDS = new Set(["acceptance", "rejection", "assessment"]);

/**
 * What an unwitnessed review would count as, if ADMIN adopted it. Null for one that is not a judge's,
 * decides nothing, or is older than a judgment that already counts.
 */
export function adoptedRecord(
  review: ReviewEnvelope,
  taskFacts: TaskFacts,
  evidence: Evidence,
  leader: string,
): JudgmentRecord | null {
  const at = review.record?.at ?? writtenAt(review);
  const last = filterEntries("judgment", taskFacts.entries).at(-1);
  // FCoP's own tools write whole seconds.
  if (last && at.slice(0, 19) < last.record.at.slice(0, 19)) return null;
  if (review.fault || (review.sender !== ADMIN && review.sender !== leader)) return null;
  if (review.record) return review.record.task === taskFacts.task.name ? review.record : null;
  // FCoP 4 also writes "approved" on a reopening and on a convergence.
  if (review.v4 && !JUDGING_KINDS.has(review.v4.kind ?? "")) return null;

  const { stage, name } = taskFacts.task;
  const approval = stage === "inbox" || stage === "active" || stage === "review" ? "release" : "accept";
  const actions = new Map<string, JudgmentAction>([
    ["approved", approval],
    ["needs_changes", "block"],
    ["changes_requested", "block"],
    ["rejected", "block"],
    ["needs_human", "escalate"],
  ]);
  const action = actions.get(review.decision);
  if (!action) return null;
  const earlier = taskFacts.reports.filter((report) => reportedAt(report, taskFacts).slice(0, 19) <= at.slice(0, 19));
  // Such a review holds no rows, so today's stand in. It answers for any drift itself.
  const rows = evidence.rows.filter(({ fact }) => fact !== "stage");
  return {
    version: 1,
    action,
    task: name,
    at,
    by: { agent: review.sender === ADMIN ? ADMIN : "unknown", seat: review.sender, channel: "cli" },
    reason: review.rationale,
    stage,
    override: action === approval && rows.some(({ state }) => state !== "met"),
    own_work: false,
    reports: earlier.map((report) => report.name),
    rows,
    evidence_digest: evidence.digest,
    previous: last?.digest,
  };
}
