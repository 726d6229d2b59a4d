import type { Judged } from "@/lib/commands/judgments";
import type { ParsedInputOf } from "@/lib/commands/table";
import { passGate } from "@/lib/judgments/gates";
import type { JudgmentAction } from "@/lib/judgments/judgment";
import { judgmentsOf, witnessedJudgment } from "@/lib/judgments/list";
import type { JudgmentRecord } from "@/lib/judgments/record";
import { claimOf } from "@/lib/judgments/standing";
import { entriesOf } from "@/lib/ledger/entry";
import { checkIsSound } from "@/lib/workspace/claiming";
import { previewOf } from "@/server/store/preview";
import type { Context, Handlers } from "./context";

export const judgmentHandlers: Handlers<JudgmentAction | "judgments"> = {
  block: (input, context) => judge("block", input, context),
  release: (input, context) => judge("release", input, context),
  accept: (input, context) => judge("accept", input, context),
  judgments: ({ task }, context) => judgmentsOf(context.workspace, task ? context.dossier(task).task : undefined),
};

async function judge(action: JudgmentAction, input: ParsedInputOf<JudgmentAction>, context: Context): Promise<Judged> {
  const { actor, observer, workspace, session } = context;
  const dossier = context.dossier(input.task);
  const { task } = dossier;
  const evidence = await observer.evidence(dossier, workspace);
  const seen = input.seen ? { digest: input.seen, rows: session.seen?.rowsOf(input.seen) ?? null } : null;
  const ruling = { action, by: actor, reason: input.message, override: input.override, seen };
  const { moves, override } = passGate(ruling, dossier, evidence);
  if (moves.length > 0) checkIsSound(dossier);

  const record: JudgmentRecord = {
    version: 1,
    action,
    task: task.name,
    at: context.now.toISOString(),
    by: actor,
    reason: input.message,
    stage: task.stage,
    override,
    own_work: dossier.authors.has(actor.agent),
    claim: claimOf(dossier) ?? undefined,
    reports: dossier.reports.map(({ name }) => name),
    rows: evidence.rows,
    evidence_digest: evidence.digest,
    previous: entriesOf("judgment", dossier.entries).at(-1)?.digest,
  };
  const { writer } = context.project;
  const review = writer.review(task, record, context.signature());
  const { digest } = previewOf("REVIEW", review);
  const fact = {
    type: "judgment",
    task: task.name,
    review: review.name,
    digest,
    moves,
    record,
    tips: await observer.tips(),
  } as const;
  const entry = context.entryOf(fact);
  context.commit([fact], [review.step, ...writer.move(task, moves, context.signature())]);
  return {
    judgment: witnessedJudgment(entry, workspace),
    task: context.task(moves.length > 0 ? task.name : task.path),
  };
}
