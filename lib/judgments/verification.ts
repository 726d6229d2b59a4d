import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { filterEntries } from "@/lib/ledger/entry";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { type TaskFacts, findTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

/** The verification task that was last sent for a task, unless it is void. */
export function findVerification({ entries }: TaskFacts, workspace: Workspace): TaskFacts | null {
  const name = filterEntries("judgment", entries).findLast(({ verification }) => verification)?.verification;
  const verification = name ? findTaskFacts(name, workspace) : null;
  return verification && getAcceptance(verification).acceptance !== "void" ? verification : null;
}

interface VerificationPlan {
  close: { verification: TaskFacts; outcome: "accepted" | "void" } | null;
  /** The seat that gets a new verification task. */
  send: string | null;
}

/** What a judgment does to the task's verification. There is never more than one open. */
export function decideVerification(
  { action, terms }: JudgmentRecord,
  taskFacts: TaskFacts,
  workspace: Workspace,
): VerificationPlan {
  const last = findVerification(taskFacts, workspace);
  const open = last && getAcceptance(last).acceptance !== "accepted" ? last : null;
  const voided = open && ({ verification: open, outcome: "void" } as const);
  const { stage } = taskFacts.task;
  switch (action) {
    case "release":
      return { close: voided, send: (stage === "active" && taskFacts.contract?.verify_by) || null };
    case "accept":
      return {
        close: open?.task.stage === "review" ? { verification: open, outcome: "accepted" } : voided,
        send: null,
      };
    case "amend": {
      const verifier = terms?.contract.verify_by;
      const isAnother = stage === "review" && verifier !== taskFacts.contract?.verify_by;
      return isAnother ? { close: voided, send: verifier ?? null } : { close: null, send: null };
    }
    case "block":
    case "cancel":
    case "reopen":
      return { close: voided, send: null };
    case "escalate":
    case "reassign":
      return { close: null, send: null };
  }
}

export function verificationBody({ task }: TaskFacts): string {
  return [
    `Verify ${task.id} without relying on its author's word.`,
    "1. Claim this task.\n" +
      `2. Run \`holdpoint check ${task.id} --fresh\`. It runs the contract's checks in a clean checkout of the delivered commit.\n` +
      "3. Report what you found on this task. Change no code.",
  ].join("\n\n");
}
