import { type Actor, ADMIN, isReservedName, seatRole, UNBOUND } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { EntryOf, LedgerFact } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Conflict } from "./seat";

/** A seat has at most one holder, and an agent at most one seat. */
export function assigning(seat: string, named: string, handover: boolean, workspace: Workspace): LedgerFact[] {
  const { team, ledger } = workspace;
  const agent = agentCalled(named, workspace);
  checkIsSeat(seat, team);
  if (isReservedName(agent)) throw new Refusal("usage", `${agent} is not an agent's id. ADMIN needs no seat.`);
  const holder = ledger.holders.get(seat);
  const held = ledger.currentSeat(agent);
  if (holder === agent) return [];
  if (holder && !handover) {
    throw new Refusal(
      "seat_held",
      `${holder} holds ${seat}. Pass --handover, or give ${agent} a slot such as ${seatRole(seat)}.2.`,
    );
  }
  if (held && !handover) {
    throw new Refusal("already_seated", `${agent} holds ${held}. Pass --handover to move it, or vacate ${held} first.`);
  }
  const facts: LedgerFact[] = [];
  if (holder) facts.push({ type: "seat_vacated", seat, agent: holder });
  if (held) facts.push({ type: "seat_vacated", seat: held, agent });
  const endings = openConflicts(agent, workspace).map((conflict) =>
    ending(conflict, conflict.seat === seat ? "handed_over" : "given_another_seat"),
  );
  return [...facts, { type: "seat_assigned", seat, agent }, ...endings];
}

/** An agent may always leave, or take back a declaration. Only ADMIN frees another's seat. */
export function vacating(named: string | undefined, actor: Actor, workspace: Workspace): LedgerFact[] {
  if (!named && actor.seat === ADMIN) throw new Refusal("usage", "ADMIN holds no seat. Name the one to free.");
  const declared = openConflicts(actor.agent, workspace).filter(({ seat }) => !named || seat === named);
  const retractions = declared.map((conflict) => ending(conflict, "retracted"));
  const seat = named ?? actor.seat;
  if (seat === UNBOUND || (named && retractions.length > 0)) return retractions;
  const agent = workspace.ledger.holders.get(seat);
  if (!agent) {
    checkIsSeat(seat, workspace.team);
    return [];
  }
  if (actor.seat !== ADMIN && actor.seat !== seat) {
    throw new Refusal("not_admin", `${agent} holds ${seat}, and only ADMIN frees another's seat.`);
  }
  return [...retractions, { type: "seat_vacated", seat, agent }];
}

export function dismissing(named: string, workspace: Workspace): LedgerFact[] {
  const conflicts = openConflicts(agentCalled(named, workspace), workspace);
  if (conflicts.length === 0) throw new Refusal("not_found", `${named} has no open conflict.`);
  return conflicts.map((conflict) => ending(conflict, "dismissed"));
}

/** A new conversation becomes the seat's holder itself, so its seat, task and authorship all carry over. */
export function continuing(seat: string, named: string, workspace: Workspace): LedgerFact[] {
  const alias = agentCalled(named, workspace);
  const agent = workspace.ledger.holders.get(seat);
  const held = workspace.ledger.currentSeat(alias);
  if (isReservedName(alias)) throw new Refusal("usage", `${alias} is not an agent's id.`);
  if (!agent) throw new Refusal("not_found", `Nobody holds ${seat}. Use \`holdpoint seat assign\`.`);
  if (agent === alias) return [];
  return [
    ...(held ? [{ type: "seat_vacated", seat: held, agent: alias } as const] : []),
    ...openConflicts(alias, workspace).map((conflict) => ending(conflict, "handed_over")),
    { type: "alias", alias, agent, seat },
  ];
}

/** A conversation's id is long, so its first characters do, as on the page, where they fit one agent. */
export function agentCalled(named: string, { ledger, activity }: Workspace): string {
  const known = new Set([...ledger.agents(), ...activity.agents()]);
  const fitting = [...known].filter((agent) => /^[0-9a-f-]{32,}$/.test(agent) && agent.startsWith(named));
  if (known.has(named) || named.length < 4) return ledger.resolveAgent(named);
  if (fitting.length > 1)
    throw new Refusal("ambiguous", `"${named}" fits ${fitting.join(" and ")}. Give more of the id.`);
  return ledger.resolveAgent(fitting[0] ?? named);
}

type Declaration = Pick<Conflict, "seat" | "agent">;

function openConflicts(agent: string, { ledger }: Workspace): Declaration[] {
  return ledger.conflicts.filter((conflict) => conflict.agent === agent);
}

function ending({ seat, agent }: Declaration, how: EntryOf<"conflict_ended">["ending"]): LedgerFact {
  return { type: "conflict_ended", seat, agent, ending: how };
}
