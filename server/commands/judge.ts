import { clipped, count } from "@/lib/base/words";
import { openQuestions } from "@/lib/evidence/rows/row";
import type { JudgmentAction, JudgmentRecord } from "@/lib/fcop/judgment-record";
import { parseLineComment } from "@/lib/fcop/line-comment";
import type { Judgment } from "@/lib/judgments/judgment";
import { witnessedJudgment } from "@/lib/judgments/list";
import { checkRuling } from "@/lib/judgments/ruling";
import { decideVerification, verificationBody } from "@/lib/judgments/verification";
import { filterEntries, type LedgerFact } from "@/lib/ledger/entry";
import { latestClaim } from "@/lib/tasks/acceptance";
import { type Assessment, assessTask } from "@/lib/tasks/assess";
import { checkIsSound } from "@/lib/tasks/claiming";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Task } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";
import { previewEnvelope } from "@/server/fcop/preview";
import type { Step } from "@/server/fcop/steps";
import { masked } from "@/server/store/secrets";

export interface Judged {
  judgment: Judgment;
  task: Task;
  /** The verification task that this judgment sent. */
  verification: Task | null;
}

interface JudgeInput {
  task: string;
  message: string;
  comment?: string[];
  override?: boolean;
  allow?: boolean;
  seen?: string;
}

/** What an amendment or a reassignment adds to the record. Called once the judge is known to be allowed. */
type RecordExtras = (taskFacts: TaskFacts, assessment: Assessment) => Pick<JudgmentRecord, "terms" | "to">;

/** Makes a judgment: its ledger line, its REVIEW, its moves and its verification task, as one write. */
export async function judge(
  action: JudgmentAction,
  decision: JudgeInput,
  context: Context,
  particulars?: RecordExtras,
): Promise<Judged> {
  const taskFacts = await context.held(decision.task);
  const { actor, observer, workspace } = context;
  const { task } = taskFacts;
  const asSeen = await observer.assess(taskFacts, workspace);
  const letsThrough = action === "release" || action === "accept";
  const allowed = decision.allow ? openQuestions(asSeen.rowsNow) : [];
  const assessment = assessTask({ ...taskFacts, allowed: [...taskFacts.allowed, ...allowed] }, asSeen.work);
  const { evidence } = assessment;
  const comments = decision.comment?.length
    ? await masked(decision.comment.map(parseLineComment), context.project.root)
    : undefined;
  const reason = decision.message || (comments ? `See ${count(comments.length, "line comment")}.` : "");
  const ruling = {
    action,
    by: actor,
    reason,
    override: decision.override ?? false,
    // Allowing changes the rows, but not what the judge looked at.
    seen: decision.seen === asSeen.evidence.digest ? evidence.digest : decision.seen,
  };
  const { moves, override } = checkRuling(ruling, taskFacts, evidence);
  if (moves.length > 0) checkIsSound(taskFacts);

  const record: JudgmentRecord = {
    version: 1,
    action,
    task: task.name,
    at: context.now.toISOString(),
    by: actor,
    reason,
    comments,
    stage: task.stage,
    override,
    // Adopting a branch claims and reports it, but says nothing of who wrote it.
    own_work: taskFacts.origin !== "branch" && taskFacts.authors.has(actor.agent),
    claim: await masked(latestClaim(taskFacts) ?? undefined, context.project.root),
    reports: taskFacts.reports.map(({ name }) => name),
    delivered: asSeen.work.kind === "read" ? asSeen.work.git?.delivered?.hash : undefined,
    rows: await masked(assessment.rowsNow, context.project.root),
    evidence_digest: evidence.digest,
    allowed: letsThrough ? allowed : undefined,
    ...particulars?.(taskFacts, assessment),
    previous: filterEntries("judgment", taskFacts.entries).at(-1)?.digest,
  };
  const { file: review, steps: own } = context.project.writer.judgment({ task, record, moves }, context.signature());
  const { digest } = previewEnvelope("REVIEW", review);
  const tips = await observer.tips();
  const { sent, facts, steps } = planVerification(record, taskFacts, context);
  const fact = {
    type: "judgment",
    task: task.name,
    review: review.name,
    digest,
    moves,
    verification: sent,
    record,
    tips,
  } as const;
  const entry = context.toEntry(fact);
  context.commit([fact, ...facts], [...own, ...steps]);
  return {
    judgment: witnessedJudgment(entry, workspace),
    task: context.task(moves.length > 0 ? task.name : task.path),
    verification: sent ? context.task(sent) : null,
  };
}

function planVerification(
  record: JudgmentRecord,
  taskFacts: TaskFacts,
  context: Context,
): { sent?: string; facts: LedgerFact[]; steps: Step[] } {
  const { writer } = context.project;
  const { close, send } = decideVerification(record, taskFacts, context.workspace);
  const facts: LedgerFact[] = [];
  const steps: Step[] = [];
  if (close) {
    const { task } = close.verification;
    facts.push({ type: "verification_closed", task: task.name, outcome: close.outcome });
    if (close.outcome === "accepted") steps.push(...writer.move(task, "done", context.signature()));
  }
  if (!send) return { facts, steps };
  const { task } = taskFacts;
  const title = clipped(`Verify: ${task.title}`, 300);
  const draft = {
    to: send,
    title,
    body: verificationBody(taskFacts),
    priority: task.priority,
    parent: task,
    contract: null,
    after: [],
    verifies: task,
  };
  const { name, step } = writer.task(draft, context.signature());
  facts.push({ type: "task_created", task: name, contract: null, after: [], verifies: task.name, tips: [] });
  return { sent: name, facts, steps: [...steps, step] };
}
