import type { TeamTool } from "@/lib/tools/tools";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { locate } from "@/server/store/locate";
import { thisProgram } from "@/server/tools/connect/connectors";
import { CODING_TOOLS } from "@/server/tools/list";

/** How to run a tool for one turn. Each reads its prompt from standard input. */
interface TurnCommand {
  program: string;
  args: string[];
  env: Record<string, string>;
}

interface TurnSetup {
  /** ADMIN's. */
  session: Session;
  /** Where the agent works: the project, or a worktree of it. */
  cwd: string;
  /** The seat's own arguments. */
  args: string[];
}

/** Connects the tool, since a turn without hooks would be neither seen nor guarded. */
export async function presetFor(tool: TeamTool, { session, cwd, args }: TurnSetup): Promise<TurnCommand> {
  const place = locate(cwd);
  const { preset } = CODING_TOOLS[tool];
  await runCommand("connect", { tool }, session);
  // The seat's arguments come last, where they can override.
  return { program: tool, args: [...(await preset.args(place, thisProgram())), ...args], env: preset.env ?? {} };
}
