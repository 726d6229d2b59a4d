import { quickHash } from "@/lib/base/digest";
import { clipped } from "@/lib/base/words";
import { type Evidence, metCount } from "@/lib/evidence/evidence";
import type { Claim } from "@/lib/fcop/judgment-record";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { checksInRows } from "./board-checks";
import { toTask } from "./derive";
import { toFamilyView } from "./lineage";
import type { TaskCard } from "./views";

const CLAIM_LENGTH = 280;

export function toCard(taskFacts: TaskFacts, evidence: Evidence | null, workspace: Workspace): TaskCard {
  const family = toFamilyView(taskFacts.task, workspace.envelopes);
  const card = toUnrevisedCard(taskFacts, evidence, workspace, family);
  const files = [...taskFacts.reports, ...workspace.envelopes.findReviews(taskFacts.task)];
  const stamps = files.map(({ path, modifiedAt, body }) => [path, modifiedAt, body.length]);
  card.revision = quickHash([
    taskSubstance(taskFacts),
    stamps,
    taskFacts.entries.length,
    taskFacts.original?.entries.length,
    (taskFacts.heldEvents ?? taskFacts.events).findLast(({ kind }) => kind === "shell"),
    card.claim?.at,
    card.problems,
    card.landing,
    card.discarded,
    evidence,
    family,
  ]);
  return card;
}

/** For an answer that is given once. Only a page needs the revision, which rests on every review's file. */
export function toUnrevisedCard(
  taskFacts: TaskFacts,
  evidence: Evidence | null,
  workspace: Workspace,
  family = toFamilyView(taskFacts.task, workspace.envelopes),
): TaskCard {
  const task = toTask(taskFacts, workspace);
  // In place, since V8 is many times slower to add keys to an object that a spread made.
  return Object.assign(task, {
    ...(family && !task.branchOf && { branches: family.branches.length }),
    ...(workspace.fates?.get(task.name) === "absent" && { unlanded: true as const }),
    claim: shortened(task.claim),
    verdict: task.verdict && { ...task.verdict, claim: shortened(task.verdict.claim) },
    evidence: evidence && {
      verdict: evidence.verdict,
      summary: evidence.summary,
      diagnostics: evidence.diagnostics,
      met: metCount(evidence.rows),
      failed: evidence.rows.filter(({ state }) => state === "failed").length,
      total: evidence.rows.length,
    },
    ...(evidence && { checks: checksInRows(evidence.rows) }),
    revision: "",
  });
}

/** What a task's file says beyond its title and priority. A page takes those from the card, and asks nothing again. */
function taskSubstance({ task, created }: TaskFacts): unknown[] {
  const { path, sender, recipient, slot, parent, transitions, contract, after, v4, body } = task;
  return [path, sender, recipient, slot, parent, transitions, contract, after, v4, body, created.at];
}

function shortened(claim: Claim | null): Claim | null {
  return claim && { ...claim, text: clipped(claim.text, CLAIM_LENGTH) };
}
