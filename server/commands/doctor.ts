import { byWriting } from "@/lib/fcop/names";
import { adoptedRecord } from "@/lib/judgments/adoption";
import { filterEntries } from "@/lib/ledger/entry";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { listProblems } from "@/lib/views/tasks/problems";
import type { Context } from "@/server/context/context";
import { examine } from "@/server/health/examine";
import { repair } from "@/server/health/repair";
import { listConnections } from "./connections";
import type { Handlers } from "./define";

export const doctorHandlers: Handlers<"doctor"> = {
  async doctor(input, context) {
    const repaired = input.repair ? repair(context.project, context.now) : null;
    const adopted = input.adopt ? await adoptReviews(context) : [];
    const connections = listConnections(context);
    const findings = examine(context.project, connections, context.session.worktree);
    return { findings, problems: listProblems(context.workspace), repaired, adopted, connections };
  },
};

/** Adopting moves no task and writes no file: it lets the ledger vouch for reviews that are already there. */
async function adoptReviews(context: Context): Promise<string[]> {
  const { observer, workspace } = context;
  const witnessed = new Set(filterEntries("judgment", workspace.ledger.entries).map(({ review }) => review));
  const adopted: string[] = [];
  for (const review of workspace.envelopes.all("REVIEW").sort(byWriting)) {
    const task = workspace.envelopes.findLink(review)?.task;
    if (!task || witnessed.has(review.name)) continue;
    const taskFacts = gatherTaskFacts(task, workspace);
    const record = adoptedRecord(
      review,
      taskFacts,
      await observer.evidence(taskFacts, workspace),
      workspace.team.leader,
    );
    if (!record) continue;
    context.commit([
      { type: "judgment", task: task.name, review: review.name, digest: review.digest, moves: [], record, tips: [] },
    ]);
    adopted.push(review.path);
  }
  return adopted;
}
