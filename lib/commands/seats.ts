import * as z from "zod";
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
    input: z.strictObject({
      seat: seatField.describe("a role or a slot"),
      agent: agentField.describe("the agent's id, as whoami prints it"),
      handover: z.boolean().default(false).describe("take the seat from its holder"),
    }),
    positional: ["seat", "agent"],
  }),
  "seat vacate": returning<Seats>()({
    summary: "Leave your seat or, as ADMIN, free one. Its tasks stay for the next holder",
    example: "holdpoint seat vacate DEV",
    access: "anyone",
    writes: true,
    input: z.strictObject({ seat: seatField.optional().describe("your own, if left out") }),
    positional: ["seat"],
  }),
  whoami: returning<Identity>()({
    summary: "Show who Holdpoint takes you for",
    example: "HOLDPOINT_AGENT=my-agent holdpoint whoami",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
};
