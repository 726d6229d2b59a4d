import { byTime } from "@/lib/activity/event";
import { ADMIN } from "@/lib/base/actor";
import type { ReviewEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import { idFromName, writtenAt } from "@/lib/fcop/names";
import { issuesDecidedBy } from "@/lib/fcop/version4";
import { filterEntries, type EntryOf } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Workspace } from "@/lib/tasks/workspace";
import { isIntact } from "./chain";
import { DECISIONS, type Judgment } from "./judgment";

/** A task's judgments, or the whole workspace's, oldest first. `limit` keeps only the latest. */
export function listJudgments(workspace: Workspace, task?: TaskEnvelope, limit = Infinity): Judgment[] {
  const { envelopes, ledger } = workspace;
  const entries = task ? filterEntries("judgment", ledger.about(task.name)) : latestJudgments(ledger, limit);
  const own = new Set(entries.map(({ review }) => review));
  const witnessed = task ? own : { has: (name: string): boolean => ledger.hasFiled(name) };
  const others = (task ? envelopes.findReviews(task) : envelopes.allExcept("REVIEW", witnessed)).filter(
    (review) => !witnessed.has(review.name) && !isPaperwork(review, workspace),
  );
  return [
    ...entries
      .sort((a, b) => byTime(a.record, b.record))
      .slice(-limit)
      .map((entry) => witnessedJudgment(entry, workspace)),
    ...others.map((review) => unwitnessedJudgment(review, workspace)),
  ]
    .sort(byTime)
    .slice(-limit);
}

/** At least the latest so many. An adopted one was made before those that the ledger has ahead of it. */
function latestJudgments(ledger: Ledger, count: number): EntryOf<"judgment">[] {
  const last = ledger.latestOfType("judgment", count);
  const [oldest] = last.map(({ record }) => record.at).sort();
  return oldest && last.length === count ? filterEntries("judgment", ledger.since(oldest)) : last;
}

/** An FCoP 4 review that judges no task: it converges branches, closes or reopens an issue, or authorizes a witnessed move. */
function isPaperwork(review: ReviewEnvelope, { envelopes, ledger }: Workspace): boolean {
  const { v4 } = review;
  if (v4?.kind === "convergence" || issuesDecidedBy(review).length > 0) return true;
  const task = v4?.profile === "profile:holdpoint" && envelopes.findLink(review)?.task;
  if (!task) return false;
  const move = task.transitions.find((event) => event.v4?.authorization?.id === review.id);
  return ledger
    .about(task.name)
    .some(
      (entry) =>
        entry.at === move?.at ||
        (entry.type === "judgment" && v4.kind === "authorization" && v4.references.includes(entry.review)),
    );
}

/** Told from the ledger's copy, so editing or deleting the REVIEW changes nothing but its integrity. */
export function witnessedJudgment(entry: EntryOf<"judgment">, { envelopes }: Workspace): Judgment {
  const { record } = entry;
  const [review] = envelopes.withId("REVIEW", entry.review);
  const [task] = envelopes.tasksNamed(entry.task);
  return {
    id: entry.review,
    path: review?.path ?? null,
    task: { id: idFromName(entry.task), name: entry.task, title: task?.title ?? entry.task },
    at: record.at,
    by: record.by.seat,
    judge: record.by.agent === ADMIN ? "person" : "agent",
    action: record.action,
    decision: DECISIONS[record.action],
    reason: record.reason,
    integrity: !review ? "deleted" : isIntact(review, entry) ? "witnessed" : "edited",
    humanApproval: review?.humanApproval ?? null,
    record,
  };
}

function unwitnessedJudgment(review: ReviewEnvelope, { envelopes, team }: Workspace): Judgment {
  const task = envelopes.findLink(review)?.task;
  return {
    id: review.id,
    path: review.path,
    task: task ? { id: task.id, name: task.name, title: task.title } : null,
    at: writtenAt(review),
    by: review.sender,
    judge: review.sender === ADMIN || team.roles.includes(review.sender) ? "other" : "automatic",
    action: review.record?.action ?? null,
    decision: review.decision,
    reason: review.rationale,
    integrity: "unwitnessed",
    humanApproval: review.humanApproval,
    record: review.record,
  };
}
