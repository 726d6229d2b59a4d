import { Refusal } from "@/lib/base/refusal";
import type { Evidence } from "@/lib/evidence/evidence";
import type { Stage } from "@/lib/fcop/envelope";
import { JUDGMENT_ACTIONS, type JudgmentAction } from "@/lib/fcop/judgment-record";
import { isHeld, getAcceptance } from "@/lib/tasks/acceptance";
import type { TaskFacts } from "@/lib/tasks/task-facts";

interface ActionPlan {
  /** The stages that the task passes through, in order. */
  moves: Stage[];
  needsEvidence: boolean;
}

const STAYS: ActionPlan = { moves: [], needsEvidence: false };

/** What an action would do to a task as it stands, or why it cannot. */
export function planAction(action: JudgmentAction, taskFacts: TaskFacts): ActionPlan | Refusal {
  const { task, original, contract } = taskFacts;
  const { id, stage } = task;
  const { acceptance } = getAcceptance(taskFacts);
  const refuse = (advice: string): Refusal =>
    new Refusal("wrong_stage", `${id} is in ${stage}. ${advice}`, "INVALID_TRANSITION");
  const backToActive: ActionPlan = { ...STAYS, moves: stage === "review" || stage === "done" ? ["active"] : [] };

  if (task.archived) return refuse("An archived task is not judged.");
  if (original && !["block", "reassign", "escalate"].includes(action)) {
    return refuse(`It verifies ${original.task.id}, and ends with it. Judge or amend that task.`);
  }
  if (action === "reopen") {
    return stage === "done" || acceptance === "void"
      ? backToActive
      : refuse("Only done or cancelled tasks are reopened.");
  }
  if (acceptance === "accepted" || acceptance === "void") {
    return refuse(`It is ${acceptance}.${original ? "" : " To take it up again, use `holdpoint task reopen`."}`);
  }
  switch (action) {
    case "block":
      return backToActive;
    case "release":
      if (stage === "active") return { moves: ["review"], needsEvidence: true };
      if (stage !== "inbox") return refuse("It is past release: accept it or block it.");
      return isHeld(taskFacts) ? STAYS : refuse("Nobody has claimed it yet.");
    case "accept":
      if (stage === "inbox") return refuse("Nobody has claimed it yet.");
      if (stage !== "active") return { moves: stage === "review" ? ["done"] : [], needsEvidence: true };
      if (contract?.verify_by) return refuse(`${contract.verify_by} must verify it, so release it first.`);
      return { moves: ["review", "done"], needsEvidence: true };
    case "reassign":
      return stage === "inbox" || stage === "active" ? STAYS : refuse("Block it first, to take it back to active.");
    case "escalate":
    case "amend":
    case "cancel":
      return STAYS;
  }
}

export function openActions(taskFacts: TaskFacts, evidence: Evidence): { action: JudgmentAction; override: boolean }[] {
  return JUDGMENT_ACTIONS.flatMap((action) => {
    const gate = planAction(action, taskFacts);
    return gate instanceof Refusal ? [] : [{ action, override: gate.needsEvidence && !evidence.complete }];
  });
}
