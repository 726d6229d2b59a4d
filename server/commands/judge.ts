import type { Judged } from "@/lib/commands/judgments";
import type { Assessment } from "@/lib/evidence/evaluate";
import type { JudgmentAction } from "@/lib/judgments/judgment";
import { witnessedJudgment } from "@/lib/judgments/list";
import type { JudgmentRecord } from "@/lib/judgments/record";
import { checkRuling } from "@/lib/judgments/ruling";
import { claimOf } from "@/lib/judgments/standing";
import { verificationBody, verificationPlanOf } from "@/lib/judgments/verification";
import { entriesOf, type LedgerFact } from "@/lib/ledger/entry";
import { clipped } from "@/lib/text/words";
import { checkIsSound } from "@/lib/workspace/claiming";
import type { Dossier } from "@/lib/workspace/dossier";
import type { Step } from "@/server/store/journal";
import { previewOf } from "@/server/store/preview";
import type { Context } from "./context";

interface Decision {
  task: string;
  message: string;
  override?: boolean;
  seen?: string;
}

/** What an amendment or a reassignment adds to the record. Called once the judge is known to be allowed. */
type Particulars = (dossier: Dossier, assessment: Assessment) => Pick<JudgmentRecord, "terms" | "to">;

/** Makes a judgment: its ledger line, its REVIEW, its moves and its verification task, as one write. */
export async function judge(
  action: JudgmentAction,
  decision: Decision,
  context: Context,
  particulars?: Particulars,
): Promise<Judged> {
  const dossier = await context.held(decision.task);
  const { actor, observer, workspace } = context;
  const { task } = dossier;
  const assessment = await observer.assess(dossier, workspace);
  const { evidence } = assessment;
  const ruling = {
    action,
    by: actor,
    reason: decision.message,
    override: decision.override ?? false,
    seen: decision.seen,
  };
  const { moves, override } = checkRuling(ruling, dossier, evidence);
  if (moves.length > 0) checkIsSound(dossier);

  const record: JudgmentRecord = {
    version: 1,
    action,
    task: task.name,
    at: context.now.toISOString(),
    by: actor,
    reason: decision.message,
    stage: task.stage,
    override,
    own_work: dossier.authors.has(actor.agent),
    claim: claimOf(dossier) ?? undefined,
    reports: dossier.reports.map(({ name }) => name),
    rows: assessment.rowsNow,
    evidence_digest: evidence.digest,
    ...particulars?.(dossier, assessment),
    previous: entriesOf("judgment", dossier.entries).at(-1)?.digest,
  };
  const { file: review, steps: own } = context.project.writer.judgment({ task, record, moves }, context.signature());
  const { digest } = previewOf("REVIEW", review);
  const tips = await observer.tips();
  const { sent, facts, steps } = planVerification(record, dossier, context);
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
  const entry = context.entryOf(fact);
  context.commit([fact, ...facts], [...own, ...steps]);
  return {
    judgment: witnessedJudgment(entry, workspace),
    task: context.task(moves.length > 0 ? task.name : task.path),
    verification: sent ? context.task(sent) : null,
  };
}

function planVerification(
  record: JudgmentRecord,
  dossier: Dossier,
  context: Context,
): { sent?: string; facts: LedgerFact[]; steps: Step[] } {
  const { writer } = context.project;
  const { close, send } = verificationPlanOf(record, dossier, context.workspace);
  const facts: LedgerFact[] = [];
  const steps: Step[] = [];
  if (close) {
    const { task } = close.verification;
    facts.push({ type: "verification_closed", task: task.name, outcome: close.outcome });
    if (close.outcome === "accepted") steps.push(...writer.move(task, "done", context.signature()));
  }
  if (!send) return { facts, steps };
  const { task } = dossier;
  const title = clipped(`Verify: ${task.title}`, 300);
  const draft = {
    to: send,
    title,
    body: verificationBody(dossier),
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
