import { seatsOf } from "@/lib/seats/roster";
import { taskOf } from "@/lib/workspace/derive";
import { dossierNamed } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Scene } from "./stuck";

/** For a question about one task: it derives only the tasks that the answer reaches. */
export function sceneIn(workspace: Workspace, now: number): Scene {
  return {
    seats: seatsOf(workspace),
    now,
    taskNamed(name) {
      const dossier = dossierNamed(name, workspace);
      return dossier ? taskOf(dossier, workspace) : undefined;
    },
  };
}
