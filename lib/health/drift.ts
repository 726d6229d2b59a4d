import { stageRow } from "@/lib/evidence/rows/stage";
import { dossierOf } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Finding } from "./finding";

/** Tasks that were moved by hand. One that is unreadable or in two folders is a finding of that kind already. */
export function driftIn(workspace: Workspace): Finding[] {
  return workspace.envelopes.all("TASK").flatMap((task): Finding[] => {
    if (task.archived || task.fault || task.misplaced) return [];
    const dossier = dossierOf(task, workspace);
    const { state, found } = stageRow(dossier);
    if (state !== "failed" || dossier.copies.length > 0) return [];
    const remedy = "Move the file back to the stage it came from. Claim, release and accept move it on.";
    return [{ code: "drift", path: task.path, cause: found, remedy }];
  });
}
