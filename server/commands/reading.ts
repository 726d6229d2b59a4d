import { Refusal } from "@/lib/base/refusal";
import { findEnvelope } from "@/lib/fcop/find";
import { findVerification } from "@/lib/judgments/verification";
import { listDependencies } from "@/lib/tasks/dependencies";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Project } from "@/server/store/project";
import type { Command } from "./define";

/** Reads as little of the workspace as the command needs. The open tasks may move at any time, so they cannot wait. */
export function readFor(
  command: Pick<Command, "writes" | "long" | "readsOneTask" | "reads">,
  input: Record<string, unknown>,
  project: Project,
): Promise<void> {
  const { writes, long, readsOneTask, reads } = command;
  // Such a command holds the lock while it works, so no file moves before it is asked for.
  if (writes && !long) return project.skim(() => {});
  if (reads) return project.skim(reads);
  if (readsOneTask) return project.skim((workspace) => lookAt(String(input.task), workspace));
  return project.skim(({ envelopes, ledger }) => envelopes.openTasks(ledger.retired));
}

/** Asks for the files that a task's view rests on. A refusal is left for the handler to give, in its turn. */
function lookAt(wanted: string, workspace: Workspace): void {
  try {
    const taskFacts = gatherTaskFacts(
      findEnvelope(workspace.envelopes, "TASK", wanted, workspace.ledger.retired),
      workspace,
    );
    // Reviews never move, so they can wait until they are shown.
    listDependencies(taskFacts, workspace);
    findVerification(taskFacts, workspace);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
