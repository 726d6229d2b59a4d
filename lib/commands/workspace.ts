import * as z from "zod";
import type { StreamEvent } from "@/lib/activity/event";
import { EVERY_COLOUR } from "@/lib/base/colours";
import type { Problem } from "@/lib/tasks/workspace";
import type { Connection } from "@/lib/tools/connection";
import type { HealthFinding, Repair } from "@/lib/views/health/finding";
import { agentField, returning, seatField, taskField } from "./define";

export interface Initialised {
  root: string;
  /** Paths that were created or added to. Empty when everything was there. */
  written: string[];
  roles: string[];
  /** Each check's command, by name, as the settings now stand. */
  checks: Record<string, string>;
  setup: string | null;
  autoSeat: string | null;
  connections: Connection[];
}

export interface Configuration {
  /** The text of holdpoint.yaml that is in force. */
  accepted: string;
  /** The file's text, where it has been edited since. `fault` says why it cannot be accepted. */
  waiting: { text: string; digest: string; fault: string | null } | null;
}

export interface Health {
  /** All that is wrong or worth a look, after any repair. */
  findings: HealthFinding[];
  /** The faults that show in the workspace's files alone. */
  problems: Problem[];
  /** Null unless a repair was asked for. */
  repaired: Repair[] | null;
  adopted: string[];
  connections: Connection[];
}

export const workspaceCommands = {
  init: returning<Initialised>()({
    summary: "Create the workspace and holdpoint.yaml, keeping what exists",
    example: "holdpoint init",
    access: "admin",
    writes: true,
    input: z.strictObject({
      yes: z.boolean().default(false).describe("ask nothing"),
      track: z.boolean().default(false).describe("keep fcop/ in git instead of ignoring it"),
      autoSeat: seatField.optional().describe("give each new agent a slot of this role"),
      fcop: z.literal([3, 4]).optional().describe("the FCoP version of a new workspace: 3, the default, or 4"),
    }),
  }),
  "config show": returning<Configuration>()({
    summary: "Show the settings in force, and any edit that waits to be accepted",
    example: "holdpoint config show",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  "config accept": returning<Configuration>()({
    summary: "Put an edit of holdpoint.yaml in force",
    example: "holdpoint config accept",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({ seen: z.string().max(64).optional().describe("the digest of the edit that you saw") }),
  }),
  activity: returning<StreamEvent[]>()({
    summary: "Show what the agents did, oldest first",
    example: "holdpoint activity --task 19 --follow",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField.optional().describe("only this task's events"),
      seat: seatField.optional().describe("only this seat's, with its slots'"),
      agent: agentField.optional().describe("only this agent's"),
      kind: z.array(z.string()).default([]).describe("only events of this kind"),
      colour: z.enum(EVERY_COLOUR).optional().describe("only tool calls of this colour"),
      problems: z.boolean().default(false).describe("only failures, unknown results, blocks, conflicts and breaches"),
      search: z.string().max(200).optional().describe("only events that hold this text"),
      until: z.iso.datetime().optional().describe("only events up to this UTC time, such as 2026-08-05T13:00:00Z"),
      limit: z.int().positive().optional().describe("only the latest so many"),
    }),
  }),
  doctor: returning<Health>()({
    summary: "Find broken files, stray copies, drift and silent hooks, each with its remedy. Exits 1 on a problem",
    example: "holdpoint doctor",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      repair: z
        .boolean()
        .default(false)
        .describe("as ADMIN, finish an interrupted write and set identical copies aside"),
      adopt: z.boolean().default(false).describe("as ADMIN, let the reviews that Holdpoint did not witness count"),
    }),
    adminFlags: ["adopt", "repair"],
  }),
};
