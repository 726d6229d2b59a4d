import { Refusal } from "@/lib/commands/refusal";
import { COMMANDS, type CommandName } from "@/lib/commands/table";
import { findEnvelope } from "@/lib/fcop/find";
import { verificationOf } from "@/lib/judgments/verification";
import { dependenciesOf } from "@/lib/workspace/dependencies";
import { dossierOf } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Project } from "@/server/store/project";

const ABOUT_ONE_TASK = new Set<CommandName>(["evidence", "task show", "task brief"]);

/** Reads as little of the workspace as the command needs. */
export function readFor(name: CommandName, input: Record<string, unknown>, project: Project): Promise<void> {
  const { writes, long } = COMMANDS[name];
  // Such a command holds the lock while it works, so no file moves before it is asked for.
  if (writes && !long) return project.skim(() => {});
  if (ABOUT_ONE_TASK.has(name)) return project.skim((workspace) => lookAt(String(input.task), workspace));
  return project.read();
}

/** Asks for the files that a task's view rests on. A refusal is left for the handler to give, in its turn. */
function lookAt(wanted: string, workspace: Workspace): void {
  try {
    const dossier = dossierOf(findEnvelope(workspace.envelopes, "TASK", wanted), workspace);
    workspace.envelopes.reviewsOf(dossier.task);
    dependenciesOf(dossier, workspace);
    verificationOf(dossier, workspace);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
