import { byWriting } from "@/lib/fcop/names";
import { adoptedRecord } from "@/lib/judgments/adoption";
import { entriesOf } from "@/lib/ledger/entry";
import { dossierOf } from "@/lib/workspace/dossier";
import { problemsOf } from "@/lib/workspace/problems";
import { examine } from "@/server/health/examine";
import { repair } from "@/server/health/repair";
import { connectionsOf } from "./connections";
import type { Context, Handlers } from "./context";

export const doctorHandlers: Handlers<"doctor"> = {
  async doctor(input, context) {
    const repaired = input.repair ? repair(context.project, context.now) : null;
    const adopted = input.adopt ? await adoptReviews(context) : [];
    const connections = connectionsOf(context);
    const findings = examine(context.project, connections, context.session.worktree);
    return { findings, problems: problemsOf(context.workspace), repaired, adopted, connections };
  },
};

/** Adopting moves no task and writes no file: it lets the ledger vouch for reviews that are already there. */
async function adoptReviews(context: Context): Promise<string[]> {
  const { observer, workspace } = context;
  const witnessed = new Set(entriesOf("judgment", workspace.ledger.entries).map(({ review }) => review));
  const adopted: string[] = [];
  for (const review of workspace.envelopes.all("REVIEW").sort(byWriting)) {
    const task = workspace.envelopes.linkOf(review)?.task;
    if (!task || witnessed.has(review.name)) continue;
    const dossier = dossierOf(task, workspace);
    const record = adoptedRecord(review, dossier, await observer.evidence(dossier, workspace), workspace.team.leader);
    if (!record) continue;
    context.commit([
      { type: "judgment", task: task.name, review: review.name, digest: review.digest, moves: [], record, tips: [] },
    ]);
    adopted.push(review.path);
  }
  return adopted;
}
