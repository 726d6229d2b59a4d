import * as z from "zod";
import type { StreamEvent } from "@/lib/activity/event";
import type { Approval } from "@/lib/guard/approvals/approval";
import { APPROVAL_MINUTES } from "@/lib/guard/approvals/words";
import type { Seats } from "@/lib/seats/seat";
import { agentField, returning, seatField } from "./define";

export interface Identity {
  kind: "admin" | "seated" | "unbound";
  agent: string | null;
  seat: string | null;
  judges: boolean;
  /** The id of the task that the caller is working on. */
  task: string | null;
}

/** `approval` is there when the request was for a red action. */
export type Answered = Seats & { approval?: Approval };

const answer = { access: "admin", writes: true, positional: ["request"] } as const;
const request = z.string().trim().toLowerCase().describe("its id, from `holdpoint status`");

export const seatCommands = {
  "seat list": returning<Seats>()({
    summary: "Show who holds which seat, and the agents that hold none",
    example: "holdpoint seat list",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  "seat assign": returning<Seats>()({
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
  }),
  "seat vacate": returning<Seats>()({
    summary: "Leave your seat, take back a declaration or, as ADMIN, free a seat. Its tasks stay for the next holder",
    example: "holdpoint seat vacate DEV",
    access: "anyone",
    writes: true,
    input: z.strictObject({ seat: seatField.optional().describe("your own, if left out") }),
    positional: ["seat"],
  }),
  "seat declare": returning<Identity>()({
    summary:
      "Say which seat you take to be yours. If it was not given to you, that is a conflict, and you gain nothing",
    example: "holdpoint seat declare DEV",
    access: "identified",
    writes: true,
    input: z.strictObject({ seat: seatField.describe("a role or a slot") }),
    positional: ["seat"],
  }),
  "seat dismiss": returning<Seats>()({
    summary: "Close an agent's conflicts, and leave the seats as they are",
    example: "holdpoint seat dismiss my-agent",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({ agent: agentField.describe("the agent that declared a seat") }),
    positional: ["agent"],
  }),
  "seat continue": returning<Seats>()({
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
  }),
  "seat history": returning<StreamEvent[]>()({
    summary: "Show who held, left and declared a seat, oldest first",
    example: "holdpoint seat history PM",
    access: "anyone",
    writes: false,
    input: z.strictObject({ seat: seatField.optional().describe("all seats, if left out") }),
    positional: ["seat"],
  }),
  approve: returning<Answered>()({
    ...answer,
    summary: "Let an agent take a red action once, or run as ADMIN a command that was typed in an agent's shell",
    example: "holdpoint approve 3f9c2a1b",
    input: z.strictObject({
      request,
      always: z.boolean().default(false).describe("allow an unclassified action from now on, by a standing rule"),
      minutes: z
        .number()
        .positive()
        .max(1440)
        .optional()
        .describe(`how long it lasts, ${APPROVAL_MINUTES} if left out`),
    }),
  }),
  deny: returning<Answered>()({
    ...answer,
    summary: "Refuse a request, or take back an approval that has not been used",
    example: 'holdpoint deny 3f9c2a1b -m "Wait for the review"',
    input: z.strictObject({
      request,
      message: z.string().trim().max(2000).optional().describe("the reason, which the agent is told at its next try"),
    }),
  }),
  whoami: returning<Identity>()({
    summary: "Show who Holdpoint takes you for",
    example: "HOLDPOINT_AGENT=my-agent holdpoint whoami",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
};
