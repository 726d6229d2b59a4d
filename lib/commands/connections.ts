import * as z from "zod";
import { type Tool, TOOLS } from "@/lib/agents/tools";
import { returning } from "./define";

export { type Tool, TOOL_NAMES, TOOLS } from "@/lib/agents/tools";

export interface FileChange {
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
  changes: FileChange[];
  /** The command line that the hooks and the MCP server start with. */
  program: string;
  /** What the person must still do. */
  todo: string[];
  /** The guard is turned from `observe` to `enforce`. */
  enforces: boolean;
}

export interface HookFault {
  at: string;
  message: string;
}

export interface Connection {
  tool: Tool;
  name: string;
  /** Its program is on the PATH. */
  installed: boolean;
  /** `outdated`: a part is missing, or starts another copy of Holdpoint. */
  state: "connected" | "outdated" | "not_connected" | "unreadable";
  /** What is wrong and what to do, for `outdated` and `unreadable`. */
  why: string | null;
  lastEvent: { at: string; agent: string; kind: string } | null;
  /** The latest of the past day, oldest first. */
  faults: HookFault[];
  /** What the person must do after connecting, before events arrive. */
  todo: string[];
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
