import type { AgentEvent } from "@/lib/activity/event";
import type { Workspace } from "@/lib/workspace/workspace";
import { ADMIN, type Presence, roleOf, type Seat, type Seats } from "./seat";

/** Each role with its held slots under it, and the agents that hold nothing. */
export function seatsOf(workspace: Workspace): Seats {
  const { team, ledger, activity } = workspace;
  const held = [...ledger.holders.keys()].sort();
  const names = new Set([
    ...team.roles.flatMap((role) => [role, ...held.filter((seat) => roleOf(seat) === role)]),
    ...held,
  ]);
  const agents = new Set([...ledger.agents(), ...activity.agents()]);
  return {
    seats: [...names].map((seat) => seatOf(seat, workspace)),
    unbound: [...agents]
      .filter((agent) => agent !== ADMIN && !ledger.seatOf(agent))
      .map((agent) => presenceOf(agent, workspace))
      .filter(({ state }) => state !== "ended"),
    conflicts: [],
  };
}

function seatOf(seat: string, workspace: Workspace): Seat {
  const holder = workspace.ledger.holders.get(seat) ?? null;
  return {
    seat,
    role: roleOf(seat),
    judges: seat === workspace.team.leader,
    holder,
    presence: holder ? presenceOf(holder, workspace) : null,
    task: holder ? currentTaskOf(holder, workspace) : null,
  };
}

export function currentTaskOf(agent: string, { ledger, envelopes }: Workspace): Seat["task"] {
  const stint = ledger.stints.current(agent);
  const task = stint && envelopes.tasksNamed(stint.task).find(({ stage }) => stage === "active");
  return stint && task ? { name: task.name, id: task.id, since: stint.from.at } : null;
}

function presenceOf(agent: string, { activity, ledger }: Workspace): Presence {
  const events = activity.by(agent);
  const event = events.findLast(({ kind }) => kind !== "usage");
  const command = ledger.entries.findLast(({ by }) => by.agent === agent);
  const tool = events.findLast((seen) => seen.tool)?.tool ?? null;
  if (command && command.at > (event?.at ?? "")) return { agent, tool, state: "working", lastSeen: command.at };
  return { agent, tool, state: event ? stateAfter(event) : "unseen", lastSeen: event?.at ?? null };
}

function stateAfter({ kind }: AgentEvent): Presence["state"] {
  if (kind === "session_end") return "ended";
  return kind === "turn_end" || kind === "session_start" ? "waiting" : "working";
}
