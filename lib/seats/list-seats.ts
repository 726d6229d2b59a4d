import { ADMIN, seatRole } from "@/lib/base/actor";
import { DAY_MS } from "@/lib/base/duration";
import { listLeases } from "@/lib/ledger/leases";
import type { Workspace } from "@/lib/tasks/workspace";
import { getPresence } from "./presence";
import type { Presence, Seat, Seats } from "./seat";

const FORGOTTEN_AFTER_MS = DAY_MS;

/** Each role with its held slots under it, the agents that hold nothing, and what awaits ADMIN's answer. */
export function listSeats(workspace: Workspace): Seats {
  const { team, ledger, activity } = workspace;
  const held = [...ledger.holders.keys()].sort();
  const names = new Set([
    ...team.roles.flatMap((role) => [role, ...held.filter((seat) => seatRole(seat) === role)]),
    ...held,
  ]);
  const seats = [...names].map((seat) => describeSeat(seat, workspace));
  // The events that tell how an agent ended are not held for longer, and without them it would seem to be at work.
  const newest = Date.parse(ledger.latest(1)[0]?.at ?? "") || 0;
  const agents = new Set([...ledger.agents(new Date(newest - FORGOTTEN_AFTER_MS).toISOString()), ...activity.agents()]);
  const seatless = [...agents]
    .filter((agent) => agent !== ADMIN && !ledger.currentSeat(agent) && ledger.resolveAgent(agent) === agent)
    .map((agent) => getPresence(agent, workspace));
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

function describeSeat(seat: string, workspace: Workspace): Seat {
  const holder = workspace.ledger.holders.get(seat) ?? null;
  return {
    seat,
    role: seatRole(seat),
    judges: seat === workspace.team.leader,
    holder,
    presence: holder ? getPresence(holder, workspace) : null,
    task: holder ? findCurrentTask(holder, workspace) : null,
    leases: listLeases(workspace.ledger).flatMap((lease) => (lease.holder === holder ? [lease.name] : [])),
  };
}

export function findCurrentTask(agent: string, { ledger, envelopes }: Workspace): Seat["task"] {
  const period = ledger.periods.current(agent);
  const task = period && envelopes.tasksNamed(period.task).find(({ stage }) => stage === "active");
  return period && task ? { name: task.name, id: task.id, since: period.from.at } : null;
}
