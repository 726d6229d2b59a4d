import { mayJudge } from "@/lib/seats/access";
import { currentTaskOf, seatsOf } from "@/lib/seats/roster";
import { UNBOUND } from "@/lib/seats/seat";
import { assigning, vacating } from "@/lib/seats/seating";
import type { Handlers } from "./context";

export const seatHandlers: Handlers<"seat list" | "seat assign" | "seat vacate" | "whoami"> = {
  "seat list": (_input, { workspace }) => seatsOf(workspace),

  "seat assign"({ seat, agent, handover }, context) {
    context.commit(assigning(seat, agent, handover, context.workspace));
    return seatsOf(context.workspace);
  },

  "seat vacate"({ seat }, context) {
    context.commit(vacating(seat, context.actor, context.workspace));
    return seatsOf(context.workspace);
  },

  whoami(_input, { session: { caller }, actor, workspace }) {
    const seat = actor.seat === UNBOUND ? null : actor.seat;
    return {
      kind: caller.kind === "admin" ? "admin" : seat ? "seated" : "unbound",
      agent: caller.kind === "admin" ? null : caller.id,
      seat,
      judges: mayJudge(actor, workspace),
      task: currentTaskOf(actor.agent, workspace)?.id ?? null,
    };
  },
};
