import { maskSecrets } from "@/lib/activity/secrets";
import { errorMessage } from "@/lib/base/words";
import { listApprovals } from "@/lib/guard/approvals/approval";
import type { TurnOutcome } from "@/lib/ledger/entries/team";
import type { Turn } from "@/lib/ledger/turns";
import { agentFor, type Member, PROMPT_WORD, configuredTeam } from "@/lib/settings/team";
import { latestClaim } from "@/lib/tasks/acceptance";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Job } from "@/lib/team/plan";
import { askedIn } from "@/lib/team/plan-holds";
import { promptFor } from "@/lib/team/prompt";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { GIT_LOCATION_VARIABLES } from "@/server/git/run";
import { findLacking } from "@/server/landing/lacking";
import { findSeatProgram, prepareWorkplace } from "./prepare";
import { presetFor } from "./presets";
import { type Ending, type Invocation, runProgram } from "./program";
import { recordFacts } from "./record";
import { keepOutput } from "./turn-log";
import { catchUp, mergeInto } from "./worktree";

export interface TurnOrder {
  seat: string;
  member: Member;
  job: Job;
}

/** Runs a seat's agent once, and records how that ended. What keeps it from starting counts as a crash. */
export async function takeTurn(order: TurnOrder, session: Session, signal: AbortSignal): Promise<void> {
  const { seat, job } = order;
  const { project } = session;
  const task = job.task.name;
  const { last } = project.workspace.ledger.turnLog.tally(seat, task);
  await recordFacts(session, { type: "turn_started", seat, task, job: job.kind });
  let ending: Ending;
  let log: string | null = null;
  try {
    const invocation = await prepare(order, last, { ...session, signal });
    const result = await runProgram(invocation, configuredTeam(project.workspace.settings).limits.timeout, signal);
    log = keepOutput(project.root, seat, result.output);
    ending = result;
  } catch (error) {
    ending = { how: signal.aborted ? "stopped" : "crashed", why: maskSecrets(errorMessage(error)) };
  }
  await project.read();
  await recordFacts(session, { type: "turn_ended", seat, task, log, ...turnOutcome(ending, seat, project.workspace) });
}

async function prepare(order: TurnOrder, last: Turn | null, session: Session): Promise<Invocation> {
  const { seat, member, job } = order;
  const { project } = session;
  const program = findSeatProgram(seat, member, project.root);
  const cwd = await prepareWorkplace(seat, member, session);
  const agent = agentFor(seat);
  const isNew =
    project.workspace.ledger.turnLog.seatTurns(seat).filter(({ task }) => task === job.task.name).length === 1;
  if (member.worktree && isNew) await catchUp(cwd, project.root);
  await bringDependencies(order, cwd, session);
  // Before the claim, so that the files which connect a tool are not taken for the task's work.
  const preset = member.tool && (await presetFor(member.tool, { session, cwd, args: member.args }));
  const own: Session = {
    ...session,
    cwd,
    worktree: cwd,
    caller: { kind: "agent", id: agent, tool: null, channel: "cli" },
  };
  await claim(job, agent, own);
  const prompt = await buildPrompt(order, last, own);

  const words = preset?.args ?? [...(member.command ?? []).slice(1), ...member.args];
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...preset?.env,
    PWD: cwd,
    HOLDPOINT_AGENT: agent,
    HOLDPOINT_SEAT: seat,
    HOLDPOINT_TASK: job.task.id,
    HOLDPOINT_JOB: job.kind,
  };
  for (const name of GIT_LOCATION_VARIABLES) delete env[name];
  const args = words.map((word) => (word === PROMPT_WORD ? prompt : word));
  return { program, args, input: words.includes(PROMPT_WORD) ? "" : prompt, cwd, env };
}

/** A task starts from content that holds what it waited for. Nothing is merged into the person's own folder. */
async function bringDependencies({ member, job }: TurnOrder, cwd: string, session: Session): Promise<void> {
  const { workspace } = session.project;
  const taskFacts = findTaskFacts(job.task.name, workspace);
  const { repository } = session.observer.again();
  if (!repository || taskFacts?.task.stage !== "inbox") return;
  for (const { id, merge } of await findLacking(taskFacts, cwd, workspace, repository)) {
    if (!member.worktree || !merge) throw new Error(`${cwd} lacks the work of ${id}. Land that first`);
    if (!(await mergeInto(cwd, merge)))
      throw new Error(`${cwd} lacks the work of ${id}, and ${merge} does not merge there`);
  }
}

/** So that all of the turn's activity belongs to its task, whatever the agent does first. */
async function claim({ kind, task }: Job, agent: string, session: Session): Promise<void> {
  const { ledger } = session.project.workspace;
  if (kind === "judge" || ledger.periods.current(ledger.resolveAgent(agent))?.task === task.name) return;
  await runCommand("task claim", { task: task.name }, session);
}

async function buildPrompt({ seat, job }: TurnOrder, last: Turn | null, session: Session): Promise<string> {
  const { text: brief } = await runCommand("task brief", { task: job.task.name }, session);
  const { workspace } = session.project;
  const agent = workspace.ledger.resolveAgent(agentFor(seat));
  const taskFacts = findTaskFacts(job.task.name, workspace);
  const approvals = askedIn(last, agent, listApprovals(workspace.ledger));
  return promptFor({
    seat,
    agent,
    job,
    brief,
    last,
    approvals,
    claim: (taskFacts && latestClaim(taskFacts)?.text) ?? null,
  });
}

/** Progress is what the ledger witnessed: a report, a judgment or a question for ADMIN. An exit status of 0 is none. */
function turnOutcome(
  { how, why }: Ending,
  seat: string,
  { ledger }: Workspace,
): { outcome: TurnOutcome; detail: string } {
  if (how === "stopped") return { outcome: how, detail: "" };
  const turn = ledger.turnLog.openTurn(seat);
  const agent = ledger.resolveAgent(agentFor(seat));
  if (askedIn(turn, agent, listApprovals(ledger)).some(({ state }) => state === "pending"))
    return { outcome: "progress", detail: "it waits for an approval" };
  if (how !== "exited") return { outcome: how, detail: why };
  const deed = (turn ? ledger.about(turn.task).filter(({ at }) => at >= turn.startedAt) : []).findLast(
    ({ type, by }) => by.agent === agent && (type === "report" || type === "judgment"),
  );
  if (deed) return { outcome: "progress", detail: "" };
  return { outcome: "no_progress", detail: turn?.job === "judge" ? "it gave no judgment" : "it filed no report" };
}
