import { receiptPath } from "@/lib/fcop4/receipts";
import type { HealthFinding } from "@/lib/views/health/finding";
import type { Project } from "@/server/store/project";

const FINISH = "`holdpoint doctor --repair` finishes it, as does any command that writes.";

/** FCoP 4 moves that some program left half done. */
export function interruptedMoveFindings({ format, workspace }: Project): HealthFinding[] {
  // Holdpoint's own interrupted write is a finding already, and its moves are part of it.
  if (!format?.kernel || workspace.faults.some(({ code }) => code === "unfinished_write")) return [];
  return format.kernel.interruptions().map(({ receipt, cause, outlook }) => ({
    code: "unfinished_write",
    path: receiptPath(receipt),
    cause,
    ...("remedy" in outlook ? { remedy: outlook.remedy, repairable: false } : { remedy: FINISH, repairable: true }),
  }));
}
