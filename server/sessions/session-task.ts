import { ADMIN, type Actor, SYSTEM, UNBOUND } from "@/lib/base/actor";
import { filterEntries } from "@/lib/ledger/entry";
import { resolveActor } from "@/lib/seats/access";
import { autoSeating } from "@/lib/seats/auto-seat";
import { findCurrentTask } from "@/lib/seats/list-seats";
import { refusalToClaim } from "@/lib/tasks/claiming";
import { describeRequest, editsProject, isMidTurn, lastDelivery, lastWords, personsPrompts } from "@/lib/tasks/session";
import { claimedProofs } from "@/lib/tasks/task-change";
import { findTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import { claim, dispatch } from "@/server/commands/dispatch";
import { fileReport } from "@/server/commands/report";
import { COMMANDS } from "@/server/commands/table";
import { Context, type Session } from "@/server/context/context";
import { snapshotStore } from "@/server/evidence/session-work";
import { resolveCommit } from "@/server/git/run";
import { hasLeftTheFolder } from "./fate";
import { findUnfinishedUnder } from "./left-work";
import { commitDelivery, findTurnChanges, type TurnChanges } from "./snapshot";
import { readTurnStart, saveTurnStart, type TurnStart } from "./turn-start";

const STANDING_ORDER: Actor = { agent: ADMIN, seat: ADMIN, channel: "cli" };
const MAX_UNATTRIBUTED = 100;

export function currentTaskFacts({ project: { workspace }, caller }: Session): TaskFacts | null {
  const task = findCurrentTask(resolveActor(caller, workspace).agent, workspace);
  return task && findTaskFacts(task.name, workspace);
}

/** Before a turn's first edit: notes what the folder holds, and leaves a task whose work is on main or thrown away. */
export async function beginTurn(session: Session): Promise<void> {
  const { project, worktree, observer } = session;
  const { agent } = actorIn(session);
  // The call that waits for this has been recorded, and so may others that run beside it.
  const events = project.workspace.activity.by(agent);
  const waiting =
    events
      .slice(events.findLastIndex(({ kind }) => kind === "prompt" || kind === "turn_end") + 1)
      .find(({ guard }) => guard && guard.colour !== "green") ?? events.at(-1);
  const start = {
    at: waiting?.at ?? new Date().toISOString(),
    worktree,
    head: await resolveCommit(worktree, "HEAD").catch(() => null),
    tree: null,
  };
  // First without the snapshot, so that one which fails is not tried again at every call.
  saveTurnStart(project.root, agent, start);
  const task = currentTaskFacts(session);
  if (!observer.repository || !project.workspace.settings.sessions || (task && task.origin !== "session")) return;
  const tree = await snapshotStore(project.root, worktree).snapshot(worktree);
  saveTurnStart(project.root, agent, { ...start, tree });
  if (!task || !(await hasLeftTheFolder(task, session))) return;
  const boundary = events.findLast(({ kind }) => kind === "prompt" || kind === "turn_end");
  await leaveTask(session, boundary?.kind === "prompt" ? boundary.at : start.at);
}

/** The task stays as it is, for a judge or for the same conversation. */
export async function leaveTask(session: Session, ended?: string): Promise<void> {
  await session.project.write(async () => {
    const task = currentTaskFacts(session);
    if (task?.origin === "session")
      new Context(session, actorIn(session)).commit([{ type: "task_left", task: task.task.name, ended }]);
  });
}

/** The agent's turn, if it may have changed a file. A tool that announces no call has no snapshot to start from. */
export function findTurn(session: Session): TurnStart | null {
  const { project, worktree } = session;
  const { agent } = actorIn(session);
  const saved = readTurnStart(project.root, agent);
  if (saved) return saved;
  const events = project.workspace.activity.by(agent);
  const ends = events.slice(0, -1).filter(({ kind }) => kind === "turn_end");
  const at = [personsPrompts(events).at(-1)?.at ?? "", ends.at(-1)?.at ?? "", events[0]?.at ?? ""].sort().at(-1) ?? "";
  const mayHaveWritten = events.some(
    (event) => event.at >= at && (editsProject(event) || (event.kind === "shell" && !event.guard)),
  );
  return mayHaveWritten ? { at, worktree, head: null, tree: null } : null;
}

/** Gives an agent with no task one, if it has changed something. Null where there is no session's task to deliver to. */
export async function noteWork(session: Session, start: TurnStart): Promise<TurnChanges | null> {
  const { project, observer } = session;
  const task = currentTaskFacts(session);
  if (!observer.repository || (task ? task.origin !== "session" : !project.workspace.settings.sessions)) return null;
  const changes = await findTurnChanges(actorIn(session).agent, start, project.root, project.workspace);
  if (!task && changes.own.length > 0)
    await project.write(() => openTask({ ...session, worktree: changes.worktree }, start, changes));
  return currentTaskFacts(session)?.origin === "session" ? changes : null;
}

async function openTask(session: Session, start: TurnStart, changes: TurnChanges): Promise<void> {
  const { project } = session;
  const { agent } = actorIn(session);
  // Calls of one agent run side by side.
  if (currentTaskFacts(session)) return;
  new Context(session, SYSTEM).commit(autoSeating(agent, project.workspace, "DEV"));
  const actor = actorIn(session);
  if (actor.seat === UNBOUND) return;
  const { title, body, at } = describeRequest(project.workspace.activity.by(agent));
  const resumed = (await findResumable(session, start)) ?? (await findUnfinishedUnder(changes, actor, session));
  const input = COMMANDS["task new"].input.parse({ to: actor.seat, title, message: body, noCommit: true });
  const name = resumed ?? (await dispatch({ ...input, origin: "session" }, new Context(session, STANDING_ORDER)));
  const context = new Context(session, actor);
  const lastEnd = project.workspace.ledger.periods.latest(agent)?.to?.at ?? "";
  await claim(await context.held(name), { began: [at ?? start.at, lastEnd].sort().at(-1) }, context);
}

/** The task that this conversation left when its tool exited, if its work still lies in the folder. */
async function findResumable(session: Session, { tree }: TurnStart): Promise<string | null> {
  const { workspace } = session.project;
  const actor = actorIn(session);
  const [left] = workspace.ledger.latestBy(actor.agent, "task_left");
  const task = left && findTaskFacts(left.task, workspace);
  if (!task || !tree || task.task.stage !== "active" || refusalToClaim(actor, task, workspace)) return null;
  return (await hasLeftTheFolder(task, session)) ? null : task.task.name;
}

/** Records what the folder holds as the task's delivery and, if the agent says so, its last words as the report. */
export async function deliver(session: Session, changes: TurnChanges, isClaimed: boolean): Promise<void> {
  const { project } = session;
  const task = currentTaskFacts(session);
  if (!task) return;
  const earlier = lastDelivery(task);
  const { worktree, own } = changes;
  const commit = own.length > 0 || !earlier ? await commitDelivery(changes, earlier, task.task.title) : earlier.commit;
  const unattributed = [...new Set([...(earlier?.unattributed ?? []), ...changes.unattributed])].slice(
    0,
    MAX_UNATTRIBUTED,
  );
  await project.write(async () => {
    const context = new Context({ ...session, worktree }, actorIn(session));
    const { name } = task.task;
    if (commit !== earlier?.commit) context.commit([{ type: "delivery", task: name, worktree, commit, unattributed }]);
    const taskFacts = context.taskFacts(name);
    const saidItCannot = filterEntries("report", taskFacts.entries).some(
      ({ status, at }) => status !== "done" && at > (personsPrompts(taskFacts.events).at(-1)?.at ?? ""),
    );
    if (!isClaimed || saidItCannot || !isMidTurn(taskFacts)) return;
    const message = lastWords(taskFacts.events) || "The turn ended with no message.";
    const proves = Object.entries(claimedProofs(taskFacts)).flatMap(([number, tests]) =>
      tests.map((test) => `${number}=${test}`),
    );
    await fileReport({ task: name, message, commit: [], proves, status: "done" }, context);
  });
}

export function actorIn({ caller, project }: Session): Actor {
  return resolveActor(caller, project.workspace);
}
