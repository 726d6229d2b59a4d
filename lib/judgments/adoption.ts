import type { Evidence } from "@/lib/evidence/evidence";
import type { ReviewEnvelope } from "@/lib/fcop/envelope";
import { writtenAt } from "@/lib/fcop/names";
import { entriesOf } from "@/lib/ledger/entry";
import { ADMIN } from "@/lib/seats/seat";
import { type Dossier, reportedAt } from "@/lib/workspace/dossier";
import type { JudgmentAction } from "./judgment";
import type { JudgmentRecord } from "./record";

const JUDGING_KINDS = new Set(["acceptance", "rejection", "assessment"]);

/**
 * What an unwitnessed review would count as, if ADMIN adopted it. Null for one that is not a judge's,
 * decides nothing, or is older than a judgment that already counts.
 */
export function adoptedRecord(
  review: ReviewEnvelope,
  dossier: Dossier,
  evidence: Evidence,
  leader: string,
): JudgmentRecord | null {
  const at = review.record?.at ?? writtenAt(review);
  const last = entriesOf("judgment", dossier.entries).at(-1);
  // FCoP's own tools write whole seconds.
  if (last && at.slice(0, 19) < last.record.at.slice(0, 19)) return null;
  if (review.fault || (review.sender !== ADMIN && review.sender !== leader)) return null;
  if (review.record) return review.record.task === dossier.task.name ? review.record : null;
  // FCoP 4 also writes "approved" on a reopening and on a convergence.
  if (review.v4 && !JUDGING_KINDS.has(review.v4.kind ?? "")) return null;

  const { stage, name } = dossier.task;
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
  const earlier = dossier.reports.filter((report) => reportedAt(report, dossier).slice(0, 19) <= at.slice(0, 19));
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
