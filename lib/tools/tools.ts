// Apart from the command table, so that the hook can name a tool without loading zod.

export const TOOLS = ["claude", "codex", "gemini", "cursor"] as const;
export type Tool = (typeof TOOLS)[number];

export const TOOL_NAMES: Record<Tool, string> = {
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  cursor: "Cursor",
};

/** The files that those tools read as they start. */
export const ENTRY_FILES = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];
