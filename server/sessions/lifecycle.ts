import { SYSTEM } from "@/lib/base/actor";
import { errorMessage } from "@/lib/base/words";
import { greetingFor } from "@/lib/judgments/reminders";
import type { LedgerFact } from "@/lib/ledger/entry";
import { resolveActor } from "@/lib/seats/access";
import { autoSeating, autoVacating } from "@/lib/seats/auto-seat";
import { earlierSelf } from "@/lib/seats/identity";
import { runsTool } from "@/lib/tools/programs";
import { findTool } from "@/lib/tools/tools";
import { taskBrief } from "@/lib/views/tasks/brief";
import { toTaskDetail } from "@/lib/views/tasks/derive";
import { Context, type Session } from "@/server/context/context";
import { Observer } from "@/server/evidence/observer";
import { recordEvent } from "@/server/store/activity-writer";
import type { Location } from "@/server/store/locate";
import { Project } from "@/server/store/project";
import { processSpace, toolProcess } from "@/server/system/ancestors";
import { logFault } from "@/server/tools/fault-log";
import type { HookCall } from "@/server/tools/shared/adapter";
import { catchUpOn } from "@/server/tools/transcripts/catch-up";
import { endTurn } from "./end-turn";
import { describeBlocked, listBlockedHere } from "./left-work";
import { pointersFor } from "./pointers";
import { retireTasks } from "./retire";
import { actorIn, beginTurn, currentTaskFacts, deliver, findTurn, leaveTask, noteWork } from "./session-task";
import { readTurnStart, saveTurnStart } from "./turn-start";

/** What a hook does at an agent's start, at its turn's end and at its exit. Returns what to tell the agent. */
export async function handleLifecycle(
  call: HookCall,
  agent: string,
  { root, worktree, cwd }: Location,
): Promise<string | null> {
  const caller = { kind: "agent", id: agent, tool: call.tool, channel: "cli" } as const;
  const session: Session = { project: new Project(root), observer: new Observer(root), caller, worktree, cwd };
  const { project } = session;
  await project.skim(() => currentTaskFacts(session));
  if (project.info.readOnly) return null;
  if (call.moment === "first_call") return beginTurn(session).then(() => null);
  if (call.moment === "first_edit") {
    const turn = findTurn(session);
    if (turn) await noteWork(session, turn);
    return null;
  }
  if (call.moment === "start" || call.moment === "restart") return welcome(call, agent, session);

  try {
    catchUpOn(call, agent, project, { root, worktree, cwd });
  } catch (error) {
    // A transcript that cannot be read must not let a false "done" through.
    logFault(root, call.tool ?? "generic", errorMessage(error));
  }
  await project.read([]);
  const told = call.moment === "stop" ? await endTurn(session) : await endSession(session).then(() => null);
  if (told) return told;
  noteHookEnd(session);
  // The agent must still hear its news, and the next turn's end tries again.
  if (call.moment === "stop")
    await retireTasks(session).catch((error) => logFault(root, call.tool ?? "generic", errorMessage(error)));
  return null;
}

async function endSession(session: Session): Promise<void> {
  const { project, caller } = session;
  const { root } = project;
  const turn = readTurnStart(root, actorIn(session).agent);
  const changes = turn && (await noteWork(session, turn));
  if (changes) await deliver(session, changes, false);
  saveTurnStart(root, actorIn(session).agent, null);
  await leaveTask(session);
  await project.write(async () => {
    const { workspace } = project;
    new Context(session, SYSTEM).commit(autoVacating(resolveActor(caller, workspace).agent, workspace));
  });
}

/** What the hook recorded in the agent's name came after its last event, and would make it seem to be at work. */
function noteHookEnd(session: Session): void {
  const { root, workspace } = session.project;
  const { agent } = actorIn(session);
  const end = workspace.activity.by(agent).findLast(({ kind }) => kind === "turn_end" || kind === "session_end");
  const endedAt = workspace.ledger.lastBy(agent)?.at ?? "";
  if (end && endedAt > end.at) recordEvent(root, { ...end, endedAt });
}

async function welcome(
  { tool, conversation, transcript, moment }: HookCall,
  named: string,
  session: Session,
): Promise<string> {
  const { project, caller } = session;
  const host = toolProcess();
  const endsWithHost = host && runsTool(host.commandLine, tool) && !findTool(tool)?.resumesSilently;
  const space = endsWithHost ? processSpace() : undefined;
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
      { type: "agent_started", agent, tool, process: start.process, space, transcript },
    ]);
    system.commit(autoSeating(agent, project.workspace));
  });

  const { workspace } = project;
  const actor = resolveActor(caller, workspace);
  const taskFacts = currentTaskFacts(session);
  const brief =
    taskFacts && taskBrief(toTaskDetail(taskFacts, await session.observer.assess(taskFacts, workspace), workspace));
  const blocked = taskFacts ? [] : (await listBlockedHere(actor, session)).map(describeBlocked);
  return [greetingFor(actor, brief, await pointersFor(actor, tool, session), workspace), ...blocked].join("\n\n");
}
