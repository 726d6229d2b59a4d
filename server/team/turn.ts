import { maskSecrets } from "@/lib/activity/redact";
import { approvalsOf } from "@/lib/approvals/approval";
import { claimOf } from "@/lib/judgments/standing";
import type { Outcome } from "@/lib/team/facts";
import type { Job } from "@/lib/team/plan";
import { askedIn } from "@/lib/team/plan-holds";
import { promptFor } from "@/lib/team/prompt";
import type { Turn } from "@/lib/team/roster";
import { agentFor, type Member, PROMPT_WORD, teamOf } from "@/lib/team/settings";
import { messageOf } from "@/lib/text/words";
import { dossierNamed } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Session } from "@/server/commands/context";
import { runCommand } from "@/server/commands/run";
import { GIT_LOCATION_VARIABLES } from "@/server/git/run";
import { programOf, workplaceOf } from "./muster";
import { presetFor } from "./presets";
import { type Ending, type Invocation, runProgram } from "./program";
import { record } from "./record";
import { keepOutput } from "./turn-log";
import { catchUp } from "./worktree";

export interface Assignment {
  seat: string;
  member: Member;
  job: Job;
}

/** Runs a seat's agent once, and records how that ended. What keeps it from starting counts as a crash. */
export async function takeTurn(assignment: Assignment, session: Session, signal: AbortSignal): Promise<void> {
  const { seat, job } = assignment;
  const { project } = session;
  const task = job.task.name;
  const { last } = project.workspace.ledger.roster.tally(seat, task);
  await record(session, { type: "turn_started", seat, task, job: job.kind });
  let ending: Ending;
  let log: string | null = null;
  try {
    const invocation = await prepare(assignment, last, { ...session, signal });
    const result = await runProgram(invocation, teamOf(project.workspace.settings).limits.timeout, signal);
    log = keepOutput(project.root, seat, result.output);
    ending = result;
  } catch (error) {
    ending = { how: signal.aborted ? "stopped" : "crashed", why: maskSecrets(messageOf(error)) };
  }
  await project.read();
  await record(session, { type: "turn_ended", seat, task, log, ...outcomeOf(ending, seat, project.workspace) });
}

async function prepare(assignment: Assignment, last: Turn | null, session: Session): Promise<Invocation> {
  const { seat, member, job } = assignment;
  const { project } = session;
  const program = programOf(seat, member, project.root);
  const cwd = await workplaceOf(seat, member, session);
  const agent = agentFor(seat);
  const isNew = project.workspace.ledger.roster.turnsOf(seat).filter(({ task }) => task === job.task.name).length === 1;
  if (member.worktree && isNew) await catchUp(cwd, project.root);
  // Before the claim, so that the files which connect a tool are not taken for the task's work.
  const preset = member.tool && (await presetFor(member.tool, { session, cwd, args: member.args }));
  const own: Session = {
    ...session,
    cwd,
    worktree: cwd,
    caller: { kind: "agent", id: agent, tool: null, channel: "cli" },
  };
  await claim(job, agent, own);
  const prompt = await promptOf(assignment, last, own);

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

/** So that all of the turn's activity belongs to its task, whatever the agent does first. */
async function claim({ kind, task }: Job, agent: string, session: Session): Promise<void> {
  const { ledger } = session.project.workspace;
  if (kind === "judge" || ledger.stints.current(ledger.agentOf(agent))?.task === task.name) return;
  await runCommand("task claim", { task: task.name }, session);
}

async function promptOf({ seat, job }: Assignment, last: Turn | null, session: Session): Promise<string> {
  const { text: brief } = await runCommand("task brief", { task: job.task.name }, session);
  const { workspace } = session.project;
  const agent = workspace.ledger.agentOf(agentFor(seat));
  const dossier = dossierNamed(job.task.name, workspace);
  const approvals = askedIn(last, agent, approvalsOf(workspace.ledger));
  return promptFor({ seat, agent, job, brief, last, approvals, claim: (dossier && claimOf(dossier)?.text) ?? null });
}

/** Progress is what the ledger witnessed: a report, a judgment or a question for ADMIN. An exit status of 0 is none. */
function outcomeOf({ how, why }: Ending, seat: string, { ledger }: Workspace): { outcome: Outcome; detail: string } {
  if (how === "stopped") return { outcome: how, detail: "" };
  const turn = ledger.roster.openTurnOf(seat);
  const agent = ledger.agentOf(agentFor(seat));
  if (askedIn(turn, agent, approvalsOf(ledger)).some(({ state }) => state === "pending"))
    return { outcome: "progress", detail: "it waits for an approval" };
  if (how !== "exited") return { outcome: how, detail: why };
  const deed = (turn ? ledger.about(turn.task).filter(({ at }) => at >= turn.startedAt) : []).findLast(
    ({ type, by }) => by.agent === agent && (type === "report" || type === "judgment"),
  );
  if (deed) return { outcome: "progress", detail: "" };
  return { outcome: "no_progress", detail: turn?.job === "judge" ? "it gave no judgment" : "it filed no report" };
}
