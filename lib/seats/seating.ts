import { Refusal } from "@/lib/commands/refusal";
import type { Team } from "@/lib/fcop/manifest";
import { SEAT_NAME } from "@/lib/fcop/names";
import type { LedgerFact } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/workspace/workspace";
import { type Actor, ADMIN, isReservedName, roleOf, UNBOUND } from "./seat";

export function checkIsSeat(seat: string, { roles }: Team): void {
  if (SEAT_NAME.test(seat) && roles.includes(roleOf(seat))) return;
  throw new Refusal(
    "not_found",
    `${seat} is not a seat. Use one of ${roles.join(", ")}, or a slot such as ${roles[0]}.2.`,
  );
}

/** A seat has at most one holder, and an agent at most one seat. */
export function assigning(seat: string, agent: string, handover: boolean, { team, ledger }: Workspace): LedgerFact[] {
  checkIsSeat(seat, team);
  if (isReservedName(agent)) throw new Refusal("usage", `${agent} is not an agent's id. ADMIN needs no seat.`);
  const holder = ledger.holders.get(seat);
  const held = ledger.seatOf(agent);
  if (holder === agent) return [];
  if (holder && !handover) {
    throw new Refusal(
      "seat_held",
      `${holder} holds ${seat}. Pass --handover, or give ${agent} a slot such as ${roleOf(seat)}.2.`,
    );
  }
  if (held && !handover) {
    throw new Refusal("already_seated", `${agent} holds ${held}. Pass --handover to move it, or vacate ${held} first.`);
  }
  const facts: LedgerFact[] = [];
  if (holder) facts.push({ type: "seat_vacated", seat, agent: holder });
  if (held) facts.push({ type: "seat_vacated", seat: held, agent });
  return [...facts, { type: "seat_assigned", seat, agent }];
}

/** An agent may always leave. Only ADMIN frees another's seat. */
export function vacating(named: string | undefined, actor: Actor, { team, ledger }: Workspace): LedgerFact[] {
  if (!named && actor.seat === ADMIN) throw new Refusal("usage", "ADMIN holds no seat. Name the one to free.");
  const seat = named ?? actor.seat;
  if (seat === UNBOUND) return [];
  checkIsSeat(seat, team);
  const agent = ledger.holders.get(seat);
  if (!agent) return [];
  if (actor.seat !== ADMIN && actor.seat !== seat) {
    throw new Refusal("not_admin", `${agent} holds ${seat}, and only ADMIN frees another's seat.`);
  }
  return [{ type: "seat_vacated", seat, agent }];
}
