import { SYSTEM } from "@/lib/base/actor";
import type { LedgerFact } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/tasks/workspace";
import { findCurrentTask } from "./list-seats";

/** ADMIN's standing order: each new agent gets the first free slot of a role. One that left, or was removed, does not. */
export function autoSeating(agent: string, workspace: Workspace, usualRole?: string): LedgerFact[] {
  const { settings, team, ledger } = workspace;
  const role = settings.auto_seat ?? usualRole;
  const last = ledger.seatings.get(agent)?.at(-1);
  if (!role || !team.roles.includes(role) || ledger.currentSeat(agent) || (last && last.by !== SYSTEM.agent)) return [];
  let slot = 1;
  while (ledger.holders.has(`${role}.${slot}`)) slot++;
  return [{ type: "seat_assigned", seat: `${role}.${slot}`, agent }];
}

/** A slot that came by the standing order goes back when its agent exits with no task in hand. */
export function autoVacating(agent: string, workspace: Workspace): LedgerFact[] {
  const last = workspace.ledger.seatings.get(agent)?.at(-1);
  const seat = last?.by === SYSTEM.agent && last.seat;
  return seat && !findCurrentTask(agent, workspace) ? [{ type: "seat_vacated", seat, agent }] : [];
}
