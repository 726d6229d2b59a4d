import { SYSTEM } from "@/lib/base/actor";
import { errorMessage } from "@/lib/base/words";
import { contentDigest } from "@/lib/evidence/checks/content";
import { greetingFor, type Reminder, reminderFor } from "@/lib/judgments/reminders";
import type { LedgerFact } from "@/lib/ledger/entry";
import { resolveActor } from "@/lib/seats/access";
import { autoSeating, autoVacating } from "@/lib/seats/auto-seat";
import { earlierSelf } from "@/lib/seats/identity";
import { findCurrentTask } from "@/lib/seats/list-seats";
import { type TaskFacts, findTaskFacts } from "@/lib/tasks/task-facts";
import { taskBrief } from "@/lib/views/tasks/brief";
import { toTaskDetail } from "@/lib/views/tasks/derive";
import { Context, type Session } from "@/server/context/context";
import { Observer } from "@/server/evidence/observer";
import { workingContent } from "@/server/git/content";
import { recordEvent } from "@/server/store/activity-writer";
import type { Location } from "@/server/store/locate";
import { Project } from "@/server/store/project";
import { toolProcess } from "@/server/system/ancestors";
import type { HookCall } from "@/server/tools/shared/adapter";
import { logFault } from "@/server/tools/fault-log";
import { catchUpOn } from "@/server/tools/transcripts/catch-up";
import { pointersFor } from "./pointers";

/** What a hook does at an agent's start, at its turn's end and at its exit. Returns what to tell the agent. */
export async function handleLifecycle(
  call: HookCall,
  agent: string,
  { root, worktree, cwd }: Location,
): Promise<string | null> {
  const caller = { kind: "agent", id: agent, tool: call.tool, channel: "cli" } as const;
  const session: Session = { project: new Project(root), observer: new Observer(root), caller, worktree, cwd };
  const { project } = session;
  await project.read();
  if (project.info.readOnly) return null;
  if (call.moment === "start" || call.moment === "restart") return welcome(call, agent, session);

  try {
    catchUpOn(call, agent, project, { root, worktree, cwd });
  } catch (error) {
    // A transcript that cannot be read must not let a false "done" through.
    logFault(root, call.tool ?? "generic", errorMessage(error));
  }
  await project.read([]);
  if (call.moment === "stop") return remind(session);
  await project.write(async () => {
    const { workspace } = project;
    new Context(session, SYSTEM).commit(autoVacating(resolveActor(caller, workspace).agent, workspace));
  });
  return null;
}

async function welcome(
  { tool, conversation, transcript, moment }: HookCall,
  named: string,
  session: Session,
): Promise<string> {
  const { project, caller } = session;
  const host = toolProcess();
  await project.write(async () => {
    const system = new Context(session, SYSTEM);
    const start = {
      agent: named,
      tool,
      process: host?.key ?? null,
      isRestart: moment === "restart",
      commandLine: host?.commandLine ?? "",
    };
    const earlier = process.env.HOLDPOINT_AGENT ? null : earlierSelf(start, project.workspace);
    const agent = earlier ?? project.workspace.ledger.resolveAgent(named);
    const aliases = [...new Set([named, conversation ?? named])].filter(
      (alias) => project.workspace.ledger.resolveAgent(alias) !== agent,
    );
    system.commit([
      ...aliases.map((alias): LedgerFact => ({ type: "alias", alias, agent })),
      { type: "agent_started", agent, tool, process: start.process, transcript },
    ]);
    system.commit(autoSeating(agent, project.workspace));
  });

  const { workspace } = project;
  const actor = resolveActor(caller, workspace);
  const taskFacts = currentTaskFacts(session);
  const brief =
    taskFacts && taskBrief(toTaskDetail(taskFacts, await session.observer.assess(taskFacts, workspace), workspace));
  return greetingFor(actor, brief, await pointersFor(actor, tool, session), workspace);
}

async function remind(session: Session): Promise<string | null> {
  const { project, observer, caller } = session;
  await noteContent(session);
  const due = async (): Promise<Reminder | null> => {
    const taskFacts = currentTaskFacts(session);
    return taskFacts && reminderFor(taskFacts, await observer.evidence(taskFacts, project.workspace));
  };
  // Most turns end with nothing to say, and so take no lock.
  if (!(await due())) return null;
  return project.write(async () => {
    const reminder = await due();
    if (reminder) new Context(session, resolveActor(caller, project.workspace)).commit([reminder.fact]);
    return reminder?.text ?? null;
  });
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

function currentTaskFacts({ project: { workspace }, caller }: Session): TaskFacts | null {
  const task = findCurrentTask(resolveActor(caller, workspace).agent, workspace);
  return task && findTaskFacts(task.name, workspace);
}
