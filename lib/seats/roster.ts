import { leasesOf } from "@/lib/leases/lease";
import type { Workspace } from "@/lib/workspace/workspace";
import { presenceOf } from "./presence";
import { ADMIN, type Presence, roleOf, type Seat, type Seats } from "./seat";

/** Each role with its held slots under it, the agents that hold nothing, and what awaits ADMIN's answer. */
export function seatsOf(workspace: Workspace): Seats {
  const { team, ledger, activity } = workspace;
  const held = [...ledger.holders.keys()].sort();
  const names = new Set([
    ...team.roles.flatMap((role) => [role, ...held.filter((seat) => roleOf(seat) === role)]),
    ...held,
  ]);
  const seats = [...names].map((seat) => seatOf(seat, workspace));
  const agents = new Set([...ledger.agents(), ...activity.agents()]);
  const seatless = [...agents]
    .filter((agent) => agent !== ADMIN && !ledger.seatOf(agent) && ledger.agentOf(agent) === agent)
    .map((agent) => presenceOf(agent, workspace));
  const present = seatless.filter(({ state }) => state !== "ended");
  // With nobody else here, the last to leave stays in view, and so does the state that it left the checks in.
  const unbound = present.length + held.length > 0 ? present : seatless.sort(byLastSeen).slice(-1);
  const ended = seats.filter(({ presence }) => presence?.state === "ended");
  return {
    seats,
    unbound: unbound.map((presence) => ({
      ...presence,
      mayContinue: ended.filter((seat) => seat.presence?.tool === presence.tool).map(({ seat }) => seat),
    })),
    conflicts: ledger.conflicts.map((conflict) => ({ ...conflict, holder: ledger.holders.get(conflict.seat) ?? null })),
    requests: [...ledger.requests.values()].map(({ request, at, by, line }) => ({
      id: request,
      at,
      agent: by.agent,
      line,
    })),
  };
}

function byLastSeen(a: Presence, b: Presence): number {
  return (a.lastSeen ?? "").localeCompare(b.lastSeen ?? "");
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
    leases: leasesOf(workspace.ledger).flatMap((lease) => (lease.holder === holder ? [lease.name] : [])),
  };
}

export function currentTaskOf(agent: string, { ledger, envelopes }: Workspace): Seat["task"] {
  const stint = ledger.stints.current(agent);
  const task = stint && envelopes.tasksNamed(stint.task).find(({ stage }) => stage === "active");
  return stint && task ? { name: task.name, id: task.id, since: stint.from.at } : null;
}
