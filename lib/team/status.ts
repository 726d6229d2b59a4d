import { shellWord } from "@/lib/base/words";
import { idFromName } from "@/lib/fcop/names";
import { LOST, type Turn } from "@/lib/ledger/turns";
import { agentFor, type Limits, type Member, configuredTeam } from "@/lib/settings/team";
import type { Workspace } from "@/lib/tasks/workspace";
import { TEAM_TOOLS } from "@/lib/tools/tools";
import { type Job, planTeam, type SeatPlan } from "./plan";

const RECENT_TURNS = 5;

/** What to paste into holdpoint.yaml for a first team. */
export const STARTER_SETTINGS = `team:
  seats:
    PM: ${TEAM_TOOLS[0]}
    DEV: { tool: ${TEAM_TOOLS[1]}, worktree: true }
    QA: ${TEAM_TOOLS[2]}`;

export type ShownTurn = Omit<Turn, "task" | "seat"> & { task: Job["task"] };

export interface TeamSeat {
  seat: string;
  /** For reading. No shell ever runs it. */
  command: string;
  worktree: boolean;
  paused: boolean;
  /** An agent that is not the team's holds the seat, so nothing is started for it. */
  heldBy: string | null;
  /** The team runs, but the seat was vacated or added since it started. */
  unseated: boolean;
  current: ShownTurn | null;
  /** In the order of running, without the current turn's task. */
  queue: Job[];
  /** Newest first. */
  recent: ShownTurn[];
}

export interface TeamStatus {
  /** `died`: it recorded its start and no stop, and its lock is free. */
  state: "running" | "stopped" | "died";
  /** Of the run that is under way, or died. */
  run: { pid: number; since: string } | null;
  limits: Limits;
  seats: TeamSeat[];
}

export function getTeamStatus(workspace: Workspace, isRunning: boolean): TeamStatus {
  const { seats, limits } = configuredTeam(workspace.settings);
  const { run } = workspace.ledger.turnLog;
  return {
    state: isRunning ? "running" : run ? "died" : "stopped",
    run: run && { pid: run.pid, since: run.at },
    limits,
    seats: planTeam(workspace).flatMap((plan) => {
      const member = seats[plan.seat];
      return member ? describeTeamSeat(plan, member, isRunning, workspace) : [];
    }),
  };
}

/** Those that the team's own agents hold. */
export function teamHeldSeats({ settings, ledger }: Workspace): string[] {
  const seats = Object.keys(configuredTeam(settings).seats);
  return seats.filter((seat) => ledger.holders.get(seat) === ledger.resolveAgent(agentFor(seat)));
}

function describeTeamSeat(
  { seat, agent, queue }: SeatPlan,
  member: Member,
  isRunning: boolean,
  workspace: Workspace,
): TeamSeat {
  const { turnLog, holders } = workspace.ledger;
  const current = isRunning ? turnLog.openTurn(seat) : null;
  const holder = holders.get(seat) ?? agent;
  const words = [...(member.tool ? [member.tool] : (member.command ?? [])), ...member.args];
  return {
    seat,
    command: words.map(shellWord).join(" "),
    worktree: member.worktree,
    paused: turnLog.paused.has(seat),
    heldBy: holder === agent ? null : holder,
    unseated: isRunning && !holders.has(seat),
    current: current && shown(current, workspace),
    queue: queue.filter(({ task }) => task.name !== current?.task),
    recent: turnLog
      .seatTurns(seat)
      .slice(-RECENT_TURNS - 1)
      .filter((turn) => turn !== current)
      .slice(-RECENT_TURNS)
      .reverse()
      .map((turn) => shown({ ...turn, end: turn.end ?? LOST }, workspace)),
  };
}

function shown({ task: name, job, number, attempt, startedAt, log, end }: Turn, { envelopes }: Workspace): ShownTurn {
  const task = { id: idFromName(name), name, title: envelopes.tasksNamed(name)[0]?.title ?? "" };
  return { task, job, number, attempt, startedAt, log, end };
}
