import * as z from "zod";
import { COLOURS } from "@/lib/base/colours";
import { listSchema, pathPattern } from "@/lib/base/schemas";

const pattern = z.string().trim().min(1);

const autonomyRule = z
  .strictObject({
    colour: z.string().trim().toLowerCase().pipe(z.enum(COLOURS)).describe("green, yellow or red"),
    command: pattern.optional().describe("A command, in which * stands for any text, or one exact shell line"),
    tool: pattern.optional().describe("A tool's name, in which * stands for any text"),
    path: pattern.optional().describe("A file, folder or glob that is read or written. It may start with / or ~/"),
    why: pattern.optional().describe("What the agent and the dashboard are told"),
  })
  .refine(
    ({ command, tool, path }) => [command, tool, path].filter(Boolean).length === 1,
    "needs exactly one of command, tool and path",
  );

export type AutonomyRule = z.output<typeof autonomyRule>;

export const policySettings = {
  guard: z
    .enum(["observe", "enforce"])
    .optional()
    .describe("Whether a breach is only recorded (observe, if left out) or denied (enforce)"),
  autonomy: z
    .array(autonomyRule)
    .optional()
    .describe("Colours for commands, tools and paths. The first rule that matches wins, before any built-in rule"),
  protected: listSchema(pathPattern).optional().describe("More paths that agents must not change"),
  quarantine: z.boolean().optional().describe("Whether an agent with no seat may write only in _inbox/"),
  shared_documents: listSchema(pathPattern).optional().describe("Documents that several agents edit"),
};

/** The part of the settings that colours an action. Plain JSON will do. */
export interface PolicySettings {
  autonomy?: readonly AutonomyRule[];
  protected?: readonly string[];
  checks?: Readonly<Record<string, { run: string; cwd?: string }>>;
}
