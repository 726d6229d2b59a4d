import { countingRun } from "@/lib/evidence/checks/runs";
import type { Assessment } from "@/lib/tasks/assess";
import { lacksProof } from "@/server/commands/prove-task";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { currentTaskFacts } from "./session-task";

/** Runs what an agent's task lacks, within a budget. Says whether that was enough to finish. */
export async function runGate(session: Session, seconds: number): Promise<boolean> {
  const { project, observer } = session;
  const signal = AbortSignal.timeout(seconds * 1000);
  // Another agent's edit spoils a run in the folder. A snapshot can then be checked apart.
  for (const fresh of [false, true]) {
    const taskFacts = currentTaskFacts(session);
    if (!taskFacts || taskFacts.original || signal.aborted) break;
    const assessment = await observer.again().assess(taskFacts, project.workspace);
    const { checks } = assessment.checks;
    const isMissing = checks.some(
      ({ runs }) => !countingRun(runs) || (!fresh && countingRun(runs)?.result === "unknown"),
    );
    const needsRuns = isMissing || (!fresh && taskFacts.settings.proof !== "off" && lacksProof(taskFacts, assessment));
    if (!needsRuns || (fresh && taskFacts.origin !== "session")) break;
    if (!fresh && expectedMs(assessment, session) > seconds * 1000) return false;
    await runCommand("check", { task: taskFacts.task.name, fresh }, { ...session, signal });
  }
  return !signal.aborted;
}

/** How long the checks took when they last ran to their end, for any task. */
function expectedMs({ checks }: Assessment, { project }: Session): number {
  const { ledger } = project.workspace;
  return checks.checks.reduce((sum, { name, command }) => {
    const last = ledger.findLast(
      "check",
      (run) => run.name === name && run.command === command && run.result === "passed",
    );
    return sum + (last?.durationMs ?? 0);
  }, 0);
}
