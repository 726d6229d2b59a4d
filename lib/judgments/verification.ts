import { entriesOf } from "@/lib/ledger/entry";
import { type Dossier, dossierNamed } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import type { JudgmentRecord } from "./record";
import { standingOf } from "./standing";

/** The verification task that was last sent for a task, unless it is void. */
export function verificationOf({ entries }: Dossier, workspace: Workspace): Dossier | null {
  const name = entriesOf("judgment", entries).findLast(({ verification }) => verification)?.verification;
  const verification = name ? dossierNamed(name, workspace) : null;
  return verification && standingOf(verification).acceptance !== "void" ? verification : null;
}

export interface VerificationPlan {
  close: { verification: Dossier; outcome: "accepted" | "void" } | null;
  /** The seat that gets a new verification task. */
  send: string | null;
}

/** What a judgment does to the task's verification. There is never more than one open. */
export function verificationPlanOf(
  { action, terms }: JudgmentRecord,
  dossier: Dossier,
  workspace: Workspace,
): VerificationPlan {
  const last = verificationOf(dossier, workspace);
  const open = last && standingOf(last).acceptance !== "accepted" ? last : null;
  const voided = open && ({ verification: open, outcome: "void" } as const);
  const { stage } = dossier.task;
  switch (action) {
    case "release":
      return { close: voided, send: (stage === "active" && dossier.contract?.verify_by) || null };
    case "accept":
      return {
        close: open?.task.stage === "review" ? { verification: open, outcome: "accepted" } : voided,
        send: null,
      };
    case "amend": {
      const verifier = terms?.contract.verify_by;
      const isAnother = stage === "review" && verifier !== dossier.contract?.verify_by;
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

export function verificationBody({ task }: Dossier): string {
  return [
    `Verify ${task.id} without relying on its author's word.`,
    "1. Claim this task.\n" +
      `2. Run \`holdpoint check ${task.id} --fresh\`. It runs the contract's checks in a clean checkout of the delivered commit.\n` +
      "3. Report what you found on this task. Change no code.",
  ].join("\n\n");
}
