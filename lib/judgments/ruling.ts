import { type Actor, ADMIN, isAddressedTo } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { Evidence } from "@/lib/evidence/evidence";
import { rowsNotIn } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { Stage } from "@/lib/fcop/envelope";
import type { JudgmentAction } from "@/lib/fcop/judgment-record";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { lacksReport } from "@/lib/tasks/report-row";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { planAction } from "./actions";

interface Ruling {
  action: JudgmentAction;
  by: Actor;
  reason: string;
  override: boolean;
  /** The digest of the evidence that the judge saw. */
  seen?: string;
}

/** Refuses a ruling that the judge may not make on these facts. Says where the task goes, and if by override. */
export function checkRuling(
  ruling: Ruling,
  taskFacts: TaskFacts,
  evidence: Evidence,
): { moves: Stage[]; override: boolean } {
  const { action, reason } = ruling;
  if (ruling.by.agent !== ADMIN) checkAgentMayJudge(ruling, taskFacts);
  const gate = planAction(action, taskFacts);
  if (gate instanceof Refusal) throw gate;
  if (!reason && action !== "release" && action !== "accept") {
    throw new Refusal("reason_required", `Say why you ${action} it, with -m.`);
  }
  if (gate.needsEvidence) checkEvidence(ruling, evidence);
  return { moves: gate.moves, override: gate.needsEvidence && !evidence.complete };
}

function checkAgentMayJudge({ action, by }: Ruling, taskFacts: TaskFacts): void {
  const { task, authors, original, verifiers } = taskFacts;
  if (authors.has(by.agent) || original?.authors.has(by.agent)) {
    throw new Refusal("own_work", `You claimed or reported ${task.id}, so you cannot judge it. Ask ADMIN.`);
  }
  if (action === "amend" && verifiers.some((seat) => isAddressedTo(seat, by.seat))) {
    throw new Refusal("own_work", `You verify ${task.id}, so you cannot change its contract. Ask ADMIN.`);
  }
  if (getAcceptance(taskFacts).acceptance === "escalated") {
    throw new Refusal("escalated", `${task.id} was escalated. Wait for ADMIN's answer.`);
  }
}

function checkEvidence(
  { action, reason, override, seen }: Ruling,
  { task, rows, digest, complete, verdict }: Evidence,
): void {
  const told = ({ fact, state, found }: EvidenceRow): string => `${fact} is ${state}: ${found}`;
  if (seen !== undefined && seen !== digest) {
    const changes = rowsNotIn(seen, rows).map(told).join("; ") || "it has fewer rows";
    throw new Refusal(
      "evidence_changed",
      `The evidence for ${task} changed since you saw it. Now ${changes}. Look at it again.`,
    );
  }
  if (complete) return;
  if (!override) {
    const gaps = rows.filter(({ state }) => state !== "met").map(told);
    throw new Refusal(
      "evidence_incomplete",
      `The evidence for ${task} is incomplete (${gaps.join("; ")}). Block it, or ${action} with ${verdict === "question" ? "--allow if that is as it should be" : "--override and a reason"}.`,
      lacksReport(rows) ? "REPORT_REQUIRED" : undefined,
    );
  }
  if (!reason) throw new Refusal("reason_required", "An override needs a reason. Give it with -m.");
}
