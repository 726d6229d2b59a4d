import { contentDigest } from "@/lib/evidence/checks/content";
import { type Reminder, reminderFor } from "@/lib/judgments/reminders";
import { resolveActor } from "@/lib/seats/access";
import { Context, type Session } from "@/server/context/context";
import { workingContent } from "@/server/git/content";
import { recordEvent } from "@/server/store/activity-writer";
import { countingRun } from "@/lib/evidence/checks/runs";
import { gateReminder } from "@/lib/judgments/gate-message";
import { gateSeconds } from "@/lib/settings/gate";
import { endsInQuestion, lastWords, personsPrompts } from "@/lib/tasks/session";
import { filterEntries } from "@/lib/ledger/entry";
import { getAcceptance } from "@/lib/tasks/acceptance";
import type { Assessment } from "@/lib/tasks/assess";
import { standingReports } from "@/lib/tasks/task-facts";
import { savedOutput } from "@/server/evidence/saved-output";
import { runGate } from "./gate";
import { actorIn, currentTaskFacts, deliver, findTurn, noteWork } from "./session-task";
import { saveTurnStart } from "./turn-start";

/** Delivers and checks what a turn changed, where a standing order asks for that. Returns what to tell the agent. */
export async function endTurn(session: Session): Promise<string | null> {
  const { project } = session;
  const { agent } = actorIn(session);
  await noteContent(session);
  const seconds = gateSeconds(project.workspace.settings);
  if (seconds === null) return remind(session, false);

  const isClaimed = !endsInQuestion(lastWords(project.workspace.activity.by(agent)));
  const turn = findTurn(session);
  const changes = turn && (await noteWork(session, turn));
  if (changes) await deliver(session, changes, isClaimed);
  saveTurnStart(project.root, agent, null);
  const task = currentTaskFacts(session);
  if (!task || !isClaimed) return null;
  const hasEdited = task.origin === "session" ? Boolean(changes?.own.length) : turn !== null;
  const prompted = personsPrompts(task.events).at(-1)?.at ?? "";
  const wasSentBack = filterEntries("pushed_back", task.entries).some(({ at, facts }) => facts && at > prompted);
  const gaveUp = standingReports(task).at(-1)?.status === "blocked" || getAcceptance(task).acceptance === "escalated";
  if (gaveUp || !(hasEdited || wasSentBack)) return remind(session, false);
  // What the budget cut short may yet have cleared the agent.
  return !hasEdited || (await runGate(session, seconds)) ? remind(session, true) : null;
}

async function remind(session: Session, isGated: boolean): Promise<string | null> {
  const { project, observer } = session;
  const due = async (): Promise<Reminder | null> => {
    const taskFacts = currentTaskFacts(session);
    if (!taskFacts) return null;
    const assessment = await observer.again().assess(taskFacts, project.workspace);
    const { evidence } = assessment;
    const fromGate = isGated ? gateReminder(taskFacts, evidence, failedOutput(project.root, assessment)) : null;
    return fromGate ?? reminderFor(taskFacts, evidence);
  };
  // Most turns end with nothing to say, and so take no lock.
  if (!(await due())) return null;
  return project.write(async () => {
    const reminder = await due();
    if (reminder) new Context(session, actorIn(session)).commit([reminder.fact]);
    return reminder?.text ?? null;
  });
}

function failedOutput(root: string, { checks }: Assessment): string {
  const failed = checks.checks.map(({ runs }) => countingRun(runs)).find((run) => run?.result === "failed");
  return (failed && savedOutput(root, failed.id)) ?? "";
}

/** Edits made through a shell leave no event. What the files hold at a turn's end shows them all the same. */
async function noteContent({ project, observer, caller, worktree }: Session): Promise<void> {
  const { workspace } = project;
  const events = workspace.activity.by(resolveActor(caller, workspace).agent);
  const end = events.findLast(({ kind }) => kind === "turn_end");
  if (end?.kind !== "turn_end" || !events.some((event) => event.kind === "shell" && event.contentAfter)) return;
  const content = contentDigest(await workingContent(worktree, observer.repository, workspace.settings));
  recordEvent(project.root, { ...end, content });
}
