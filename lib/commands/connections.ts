import * as z from "zod";
import type { Connection } from "@/lib/tools/connection";
import { type Tool, TOOLS, TOOL_NAMES } from "@/lib/tools/tools";
import { returning } from "./define";

export { type Tool, TOOL_NAMES, TOOLS } from "@/lib/tools/tools";

export interface ConfigChange {
  path: string;
  action: "create" | "change" | "remove";
  /** What goes into the file, or comes out of it. */
  what: string[];
}

export interface Rewiring {
  tool: Tool;
  /** False for a dry run. */
  applied: boolean;
  /** Empty when everything was as asked. */
  changes: ConfigChange[];
  /** The command line that the hooks and the MCP server start with. */
  program: string;
  /** What the person must still do. */
  todo: string[];
  /** The guard is turned from `observe` to `enforce`. */
  enforces: boolean;
}

const rewiring = {
  access: "admin",
  writes: true,
  input: z.strictObject({
    tool: z.string().trim().toLowerCase().pipe(z.enum(TOOLS)).describe(TOOLS.join(", ")),
    yes: z.boolean().default(false).describe("do not ask first"),
    dryRun: z.boolean().default(false).describe("only show what would change"),
  }),
  positional: ["tool"],
} as const;

export const connectionCommands = {
  connect: returning<Rewiring>()({
    ...rewiring,
    input: rewiring.input.extend({
      enforce: z.boolean().default(false).describe("have the guard deny breaches, not only record them, for all tools"),
    }),
    summary: "Add Holdpoint's hooks, MCP server and instructions to a coding tool's settings for this project",
    example: "holdpoint connect claude",
  }),
  disconnect: returning<Rewiring>()({
    ...rewiring,
    summary: "Take out what connect added",
    example: "holdpoint disconnect claude",
  }),
  connections: returning<Connection[]>()({
    summary: "Show which coding tools are connected, and whether their events arrive",
    example: "holdpoint connections",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
};
