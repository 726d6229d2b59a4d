import { ADMIN, UNBOUND } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { Identity } from "@/lib/commands/seats";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { LedgerFact } from "@/lib/ledger/entry";
import { mayJudge } from "@/lib/seats/access";
import { findCurrentTask, listSeats } from "@/lib/seats/list-seats";
import type { Seats } from "@/lib/seats/seat";
import { assigning, continuing, dismissing, vacating } from "@/lib/seats/seating";
import { entryEvent } from "@/lib/views/stream/stream";
import type { Context } from "@/server/context/context";
import type { Handlers } from "./define";

type Name = `seat ${"list" | "assign" | "vacate" | "declare" | "dismiss" | "continue" | "history"}` | "whoami";

export const seatHandlers: Handlers<Name> = {
  "seat list": (_input, { workspace }) => listSeats(workspace),
  "seat assign": ({ seat, agent, handover }, context) =>
    reseat(assigning(seat, agent, handover, context.workspace), context),
  "seat vacate": ({ seat }, context) => reseat(vacating(seat, context.actor, context.workspace), context),
  "seat dismiss": ({ agent }, context) => reseat(dismissing(agent, context.workspace), context),
  "seat continue": ({ seat, agent }, context) => reseat(continuing(seat, agent, context.workspace), context),
  whoami: (_input, context) => describeCaller(context),

  "seat declare"({ seat }, context) {
    const { actor, workspace } = context;
    const { ledger, team } = workspace;
    if (actor.seat === ADMIN)
      throw new Refusal("usage", "ADMIN needs no seat. To give one, use `holdpoint seat assign`.");
    checkIsSeat(seat, team);
    if (actor.seat === seat) return describeCaller(context);
    const isKnown = ledger.conflicts.some((conflict) => conflict.agent === actor.agent && conflict.seat === seat);
    if (!isKnown) context.commit([{ type: "seat_declared", seat, agent: actor.agent }]);
    const holder = ledger.holders.get(seat);
    throw new Refusal(
      "seat_conflict",
      `ADMIN has not given you ${seat}${holder ? `, and ${holder} holds it` : ""}. You gain nothing by declaring it, and the conflict is recorded for ADMIN. Stepping back is the safe move: \`holdpoint seat vacate ${seat}\`.`,
    );
  },

  "seat history": ({ seat }, { workspace: { ledger } }) =>
    ledger.entries.filter((entry) => "seat" in entry && (!seat || entry.seat === seat)).map(entryEvent),
};

function reseat(facts: LedgerFact[], context: Context): Seats {
  context.commit(facts);
  return listSeats(context.workspace);
}

function describeCaller({ actor, workspace }: Context): Identity {
  const seat = actor.seat === UNBOUND ? null : actor.seat;
  return {
    kind: seat === ADMIN ? "admin" : seat ? "seated" : "unbound",
    agent: seat === ADMIN || actor.agent === "unknown" ? null : actor.agent,
    seat,
    judges: mayJudge(actor, workspace),
    task: findCurrentTask(actor.agent, workspace)?.id ?? null,
  };
}
