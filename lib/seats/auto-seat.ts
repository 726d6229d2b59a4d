import { SYSTEM } from "@/lib/base/actor";
import type { LedgerEntry, LedgerFact } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/tasks/workspace";
import { findCurrentTask } from "./list-seats";

/** ADMIN's standing order: each new agent gets the first free slot of a role. One that left, or was removed, does not. */
export function autoSeating(agent: string, workspace: Workspace, usualRole?: string): LedgerFact[] {
  const { settings, team, ledger } = workspace;
  const role = settings.auto_seat ?? usualRole;
  const last = lastSeating(agent, workspace);
  if (!role || !team.roles.includes(role) || ledger.currentSeat(agent) || (last && last.by.agent !== SYSTEM.agent))
    return [];
  let slot = 1;
  while (ledger.holders.has(`${role}.${slot}`)) slot++;
  return [{ type: "seat_assigned", seat: `${role}.${slot}`, agent }];
}

/** A slot that came by the standing order goes back when its agent exits with no task in hand. */
export function autoVacating(agent: string, workspace: Workspace): LedgerFact[] {
  const last = lastSeating(agent, workspace);
  const isAutomatic = last?.type === "seat_assigned" && last.by.agent === SYSTEM.agent;
  return isAutomatic && !findCurrentTask(agent, workspace) ? [{ type: "seat_vacated", seat: last.seat, agent }] : [];
}

function lastSeating(agent: string, { ledger }: Workspace): LedgerEntry | undefined {
  return ledger.entries.findLast(
    (entry) => (entry.type === "seat_assigned" || entry.type === "seat_vacated") && entry.agent === agent,
  );
}
