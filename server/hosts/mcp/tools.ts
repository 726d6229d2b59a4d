import * as z from "zod";
import { describeFaults } from "@/lib/base/invalid";
import { Refusal } from "@/lib/base/refusal";
import { MCP_TOOLS } from "@/lib/tools/mcp-tools";
import type { SharedTool } from "@/server/commands/define";
import { COMMAND_NAMES, type CommandName, getCommand } from "@/server/commands/table";

export interface McpTool {
  description: string;
  input: z.ZodObject;
  readOnly: boolean;
  /** The entry of the command table that does the work. */
  route(given: unknown): { command: CommandName; input: unknown };
}

/** A tool for each command that has an `mcp` entry: enough to play PM, DEV and QA. */
export const SERVED_TOOLS = new Map(COMMAND_NAMES.flatMap(toolsFor).sort(([a], [b]) => rank(a) - rank(b)));

function rank(name: string): number {
  return MCP_TOOLS.includes(name) ? MCP_TOOLS.indexOf(name) : MCP_TOOLS.length;
}

function toolsFor(command: CommandName): [string, McpTool][] {
  const { mcp, summary, input, writes } = getCommand(command);
  if (!mcp) return [];
  if (mcp.shared) return [[mcp.shared.tool.name, sharedTool(mcp.shared.tool)]];
  const description = mcp.description ?? summary;
  return [
    [
      command.replace(" ", "_"),
      { description, input, readOnly: !writes, route: (given) => ({ command, input: given }) },
    ],
  ];
}

function sharedTool(tool: SharedTool): McpTool {
  const commands = Object.fromEntries(
    COMMAND_NAMES.flatMap((name) => {
      const shared = getCommand(name).mcp?.shared;
      return shared?.tool === tool ? [[shared.choice, name]] : [];
    }),
  );
  const chooser = { [tool.chooser]: z.enum(Object.keys(commands)) };
  const listed = tool.input.extend(chooser);
  const checked = tool.checksInput ? listed : z.looseObject(chooser);
  return {
    description: tool.description,
    input: listed,
    readOnly: false,
    route(given) {
      const { data, error } = checked.safeParse(given);
      if (error) throw new Refusal("usage", describeFaults(error));
      const { [tool.chooser]: choice, ...rest } = data;
      // A flag that is off says nothing, and may be one that only another choice takes.
      const input = Object.fromEntries(Object.entries<unknown>(rest).filter(([, value]) => value !== false));
      return { command: commands[String(choice)] as CommandName, input };
    },
  };
}
