import * as z from "zod";
import { COLOURS } from "@/lib/base/colours";
import { listSchema, pathPattern } from "@/lib/base/schemas";

const pattern = z.string().trim().min(1);

const autonomyRule = z
  .strictObject({
    colour: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(COLOURS))
      .describe("`green`, `yellow` or `red`. Each rule has one of `command`, `tool` and `path`"),
    command: pattern
      .optional()
      .describe("A command without quotes, where `*` is any text and `\\*` a star, or one exact shell line"),
    tool: pattern.optional().describe("A tool's name, where `*` is any text"),
    path: pattern.optional().describe("A file, folder or glob that is read or written. It may start with `/` or `~/`"),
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
    .describe("`observe`, if left out, records forbidden calls. `enforce` denies them"),
  autonomy: z
    .array(autonomyRule)
    .optional()
    .describe("Colours for commands, tools and paths. The first rule that matches wins, before any built-in rule"),
  protected: listSchema(pathPattern).optional().describe("More paths that agents must not change"),
  quarantine: z
    .boolean()
    .optional()
    .describe(
      "Whether an agent with no seat may write only in `_inbox/`. If left out, only under `enforce`, with a seat held and no `auto_seat`",
    ),
  shared_documents: listSchema(pathPattern)
    .optional()
    .describe("Files that a shell line may append to but not rewrite"),
};

/** The part of the settings that colours an action. Plain JSON will do. */
export interface PolicySettings {
  autonomy?: readonly AutonomyRule[];
  protected?: readonly string[];
  checks?: Readonly<Record<string, { run: string; cwd?: string }>>;
}
