import * as z from "zod";
import { ADMIN, UNBOUND } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { LedgerFact } from "@/lib/ledger/entry";
import { mayJudge } from "@/lib/seats/access";
import { findCurrentTask } from "@/lib/seats/list-seats";
import type { Seats } from "@/lib/seats/seat";
import { assigning, continuing, dismissing, vacating } from "@/lib/seats/seating";
import { entryEvent } from "@/lib/views/stream/stream";
import { renderActivity } from "@/server/commands/text/activity";
import { renderSeats } from "@/server/commands/text/seats";
import type { Context } from "@/server/context/context";
import { listBoardSeats } from "./board";
import { defineCommand } from "./define";
import { agentField, seatField } from "./fields";

interface Identity {
  kind: "admin" | "seated" | "unbound";
  agent: string | null;
  seat: string | null;
  judges: boolean;
  /** The id of the task that the caller is working on. */
  task: string | null;
}

export const seatCommands = {
  "seat list": defineCommand({
    summary: "Show who holds which seat, and the agents that hold none",
    example: "holdpoint seat list",
    group: "See and change who holds which seat",
    section: "decide",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, context) => listBoardSeats(context),
    text: renderSeats,
  }),

  "seat assign": defineCommand({
    summary: "Give an agent a seat, or a slot under one such as DEV.2",
    example: "holdpoint seat assign DEV my-agent",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({
      seat: seatField.describe("a role or a slot"),
      agent: agentField.describe("the agent's id, as whoami prints it"),
      handover: z.boolean().default(false).describe("take the seat from its holder"),
    }),
    positional: ["seat", "agent"],
    run: ({ seat, agent, handover }, context) => reseat(assigning(seat, agent, handover, context.workspace), context),
    text: renderSeats,
  }),

  "seat vacate": defineCommand({
    summary: "Leave your seat, take back a declaration or, as ADMIN, free a seat. Its tasks stay for the next holder",
    example: "holdpoint seat vacate DEV",
    access: "anyone",
    writes: true,
    input: z.strictObject({ seat: seatField.optional().describe("your own, if left out") }),
    positional: ["seat"],
    mcp: { description: "Leave your seat, or take back a declaration. You need nobody's leave" },
    run: ({ seat }, context) => reseat(vacating(seat, context.actor, context.workspace), context),
    text: renderSeats,
  }),

  "seat declare": defineCommand({
    summary:
      "Say which seat you take to be yours. If it was not given to you, that is a conflict, and you gain nothing",
    details: [
      "A conflict ends when the agent takes it back with `seat vacate SEAT`, or when ADMIN hands the seat over " +
        "(`seat assign --handover`), gives the agent a slot, or runs `seat dismiss`.",
    ],
    example: "holdpoint seat declare DEV",
    access: "identified",
    writes: true,
    input: z.strictObject({ seat: seatField.describe("a role or a slot") }),
    positional: ["seat"],
    mcp: {},
    run({ seat }, context): Identity {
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
    text: renderIdentity,
  }),

  "seat dismiss": defineCommand({
    summary: "Close an agent's conflicts, and leave the seats as they are",
    example: "holdpoint seat dismiss my-agent",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({ agent: agentField.describe("the agent that declared a seat") }),
    positional: ["agent"],
    run: ({ agent }, context) => reseat(dismissing(agent, context.workspace), context),
    text: renderSeats,
  }),

  "seat continue": defineCommand({
    summary: "Let a new conversation go on as a seat's holder, with its task and its authorship",
    example: "holdpoint seat continue DEV 7f3a",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({
      seat: seatField.describe("a held seat"),
      agent: agentField.describe("the new conversation"),
    }),
    positional: ["seat", "agent"],
    run: ({ seat, agent }, context) => reseat(continuing(seat, agent, context.workspace), context),
    text: renderSeats,
  }),

  "seat history": defineCommand({
    summary: "Show who held, left and declared a seat, oldest first",
    example: "holdpoint seat history PM",
    access: "anyone",
    writes: false,
    input: z.strictObject({ seat: seatField.optional().describe("all seats, if left out") }),
    positional: ["seat"],
    run: ({ seat }, { workspace: { ledger } }) =>
      ledger.entries.filter((entry) => "seat" in entry && (!seat || entry.seat === seat)).map(entryEvent),
    text: renderActivity,
  }),

  whoami: defineCommand({
    summary: "Show who Holdpoint takes you for",
    example: "HOLDPOINT_AGENT=my-agent holdpoint whoami",
    section: "work",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    mcp: { description: "Show your seat, or that you hold none, and your task" },
    run: (_input, context) => describeCaller(context),
    text: renderIdentity,
  }),
};

function reseat(facts: LedgerFact[], context: Context): Promise<Seats> {
  context.commit(facts);
  return listBoardSeats(context);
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

function renderIdentity({ kind, agent, seat, judges, task }: Identity): string {
  if (kind === "admin") return "You are ADMIN, the person. You assign seats, and may judge.";
  if (!seat) {
    return `You are ${agent ?? "an agent with no id"}, and hold no seat. Do what your user asks, but you cannot claim, dispatch, report or judge.`;
  }
  return `You are ${agent}, and hold ${seat}.${judges ? " You may judge others' work." : ""}${task ? ` You are working on ${task}.` : ""}`;
}
