import type { TeamTool } from "@/lib/settings/team";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { locate, type Location } from "@/server/store/locate";
import { SERVER_NAME } from "@/server/tools/connect/connector";
import { codexOptions } from "./presets-codex";
import { geminiOptions } from "./presets-gemini";

/** How to run a tool for one turn. Each reads its prompt from standard input. */
export interface Preset {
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

// Each allows edits, shell commands and Holdpoint's tools for this run alone, and saves no permission.
// The seat's arguments come last, where they can override.
const PRESETS: Record<TeamTool, (place: Location) => Promise<Omit<Preset, "program">>> = {
  claude: async () => ({
    args: ["--print", `--allowedTools=Bash,mcp__${SERVER_NAME}`, "--permission-mode", "acceptEdits"],
    env: {},
  }),
  codex: async (place) => ({ args: ["exec", ...(await codexOptions(place))], env: {} }),
  gemini: async (place) => ({ args: geminiOptions(place), env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } }),
};

/** Connects the tool where it will work, since a turn without hooks would be neither seen nor guarded. */
export async function presetFor(tool: TeamTool, { session, cwd, args }: TurnSetup): Promise<Preset> {
  const place = locate(cwd);
  // In a linked worktree, Codex reads the hooks of the main one.
  for (const worktree of new Set(tool === "codex" ? [place.root, place.worktree] : [place.worktree]))
    await runCommand("connect", { tool }, { ...session, worktree, cwd: worktree });
  const preset = await PRESETS[tool](place);
  return { program: tool, args: [...preset.args, ...args], env: preset.env };
}
