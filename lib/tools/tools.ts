// Every hook loads this file, so it imports nothing. The rest of what is known of a tool is in server/tools/<id>.

/** What the rules and the page know of a coding tool. Paths are from the project's folder, unless they say not. */
interface ToolFacts {
  /** Also the name of its folder in server/tools, and a part of the name that it gives to MCP servers. */
  id: string;
  name: string;
  /** Its command, where that is not its id. */
  program?: string;
  /** What it sets in its shells: one variable that names the conversation, and one that says only that it is there. */
  variables: { conversation: string; present: string };
  /** What it sets in a terminal that it opens for the person, which has `present` too. */
  terminalVariable?: string;
  /** Where it keeps its settings. */
  folder: string;
  /** The file of instructions that it reads as it starts, which `rules sync` keeps. */
  entryFile?: string;
  /** Other names of files that it reads rules from, in lower case. */
  ruleFiles?: readonly string[];
  /** All that `connect` writes. */
  setUpFiles: readonly string[];
  /** Changing one of these could turn its hooks off. */
  protectedFiles: readonly string[];
  /** From the home folder, in lower case. */
  credentialFiles?: readonly string[];
  /** Where it keeps an agent's plans and notes, from the home folder. */
  notes?: RegExp;
  /** Its built-in tools that change no file, in lower case. */
  harmlessTools: string;
  /** What it may put before the name of one of those. */
  toolPrefix?: RegExp;
  /** Its hooks name the folder that the agent has moved to, not the one that it started in. */
  followsAgent?: true;
  /** It can hold a seat in a team, so its folder has a preset. */
  headless?: true;
  /** It runs all its conversations, side by side, in one process, and may run the person's terminals there too. */
  sharesProcess?: true;
  /** A conversation may go on in a new process, with no start event. */
  resumesSilently?: true;
  /** It also runs the hooks in another tool's settings, where `sent` knows its payloads. */
  runsHooksOf?: {
    tool: string;
    sent(payload: Record<string, unknown>): boolean;
    /** While it has this file, its own hook gets every event as well, and the other's are dropped. */
    ownHooks?: string;
  };
  /** A folder of its transcripts, as help shows it. */
  exampleTranscripts?: string;
}

const LIST = [
  {
    id: "claude",
    name: "Claude Code",
    // Not CLAUDECODE, which its IDE extensions also set in the person's terminal.
    variables: { conversation: "CLAUDE_CODE_SESSION_ID", present: "CLAUDE_CODE_CHILD_SESSION" },
    followsAgent: true,
    folder: ".claude",
    entryFile: "CLAUDE.md",
    setUpFiles: [
      ".claude/settings.local.json",
      ".claude/rules/holdpoint.md",
      ".claude/settings.json",
      ".mcp.json",
      "CLAUDE.md",
    ],
    protectedFiles: [".claude/settings.json", ".claude/settings.local.json"],
    notes: /^\/\.claude\/(plans|todos|projects\/[^/]+\/memory)\//,
    harmlessTools: `
      agent askuserquestion bashoutput cronlist enterplanmode enterworktree exitplanmode glob grep killbash killshell
      listmcpresourcestool ls lsp notebookread proposegoal read readmcpresourcedirtool readmcpresourcetool
      readnotifications refreshmcptools reportfindings schedulewakeup sendmessage skill slashcommand task taskcreate
      taskget tasklist taskoutput taskstop taskupdate todoread todowrite toolsearch webfetch websearch`,
    headless: true,
    exampleTranscripts: "~/.claude/projects/-home-me-orders-api",
  },
  {
    id: "codex",
    name: "Codex",
    variables: { conversation: "CODEX_SESSION_ID", present: "CODEX_THREAD_ID" },
    folder: ".codex",
    entryFile: "AGENTS.md",
    setUpFiles: [".codex/hooks.json", ".codex/config.toml", "AGENTS.md"],
    protectedFiles: [".codex/hooks.json", ".codex/config.toml"],
    credentialFiles: [".codex/auth.json"],
    harmlessTools: `
      close_agent grep_files list_agents list_dir list_mcp_resource_templates list_mcp_resources read_mcp_resource
      request_user_input resume_agent send_input send_message spawn_agent tool_search update_plan view_image wait
      wait_agent web_search write_stdin`,
    toolPrefix: /^collaboration\.?/,
    headless: true,
  },
  {
    id: "gemini",
    name: "Gemini CLI",
    variables: { conversation: "GEMINI_SESSION_ID", present: "GEMINI_CLI" },
    folder: ".gemini",
    entryFile: "GEMINI.md",
    setUpFiles: [".gemini/settings.json", "GEMINI.md"],
    protectedFiles: [".gemini/settings.json"],
    credentialFiles: [".gemini/oauth_creds.json"],
    notes: /^\/\.gemini\/tmp\//,
    harmlessTools: `
      activate_skill ask_user codebase_investigator complete_task enter_plan_mode exit_plan_mode get_internal_docs
      google_web_search grep_search invoke_agent list_directory read_file read_many_files save_memory
      search_file_content tracker_add_dependency tracker_create_task tracker_update_task tracker_visualize
      update_topic web_fetch write_todos`,
    headless: true,
  },
  {
    id: "cursor",
    name: "Cursor",
    // Not the editor, which is also the person's.
    program: "cursor-agent",
    variables: { conversation: "CURSOR_CONVERSATION_ID", present: "CURSOR_AGENT" },
    folder: ".cursor",
    ruleFiles: [".cursorrules"],
    setUpFiles: [".cursor/hooks.json", ".cursor/mcp.json", ".cursor/rules/holdpoint.mdc"],
    protectedFiles: [".cursor/hooks.json"],
    notes: /^\/\.cursor\/plans\//,
    harmlessTools: `
      askquestion awaitshell codebase_search createplan file_search read_lints readfile readlints semanticsearch
      switchmode todo_write`,
    sharesProcess: true,
    resumesSilently: true,
    runsHooksOf: { tool: "claude", sent: (payload) => Boolean(payload.cursor_version) },
  },
  {
    id: "copilot",
    name: "Copilot CLI",
    variables: { conversation: "COPILOT_AGENT_SESSION_ID", present: "COPILOT_CLI" },
    folder: ".github/instructions",
    ruleFiles: ["copilot-instructions.md"],
    setUpFiles: [".github/hooks/holdpoint.json", ".github/mcp.json", ".github/instructions/holdpoint.instructions.md"],
    protectedFiles: [
      ".github/hooks/holdpoint.json",
      ".github/copilot/settings.json",
      ".github/copilot/settings.local.json",
    ],
    credentialFiles: [".copilot/config.json"],
    notes: /^\/\.copilot\/session-state\/[^/]+\/(plan\.md|files\/)/,
    harmlessTools: `
      fetch_copilot_cli_documentation list_bash read_agent read_bash report_intent rg session_store_sql sql stop_bash
      task_complete update_todo write_agent`,
    runsHooksOf: {
      tool: "claude",
      // Claude Code's own payloads have no time, and always name a transcript.
      sent: ({ timestamp, tool_result: result, transcript_path: file = "events.jsonl" }) =>
        Boolean(timestamp ?? result) && typeof file === "string" && file.endsWith("events.jsonl"),
      ownHooks: ".github/hooks/holdpoint.json",
    },
  },
  {
    id: "opencode",
    name: "OpenCode",
    // Our plugin sets the first.
    variables: { conversation: "OPENCODE_SESSION_ID", present: "OPENCODE" },
    terminalVariable: "OPENCODE_TERMINAL",
    folder: ".opencode",
    setUpFiles: [".opencode/plugins/holdpoint.js"],
    protectedFiles: [".opencode/plugins/holdpoint.js"],
    credentialFiles: [".local/share/opencode/auth.json"],
    harmlessTools: "codesearch invalid list plan_enter plan_exit question",
    sharesProcess: true,
  },
] as const satisfies readonly ToolFacts[];

type Listed = (typeof LIST)[number];
export type Tool = Listed["id"];
export type TeamTool = Extract<Listed, { headless: true }>["id"];

export const TOOL_FACTS: readonly (ToolFacts & { id: Tool })[] = LIST;
export const TOOLS = LIST.map(({ id }) => id);
export const TEAM_TOOLS = LIST.flatMap((tool) => ("headless" in tool ? [tool.id] : []));
export const TOOL_NAMES = Object.fromEntries(LIST.map(({ id, name }) => [id, name])) as Record<Tool, string>;

/** The files that the tools read as they start. */
export const ENTRY_FILES = [...new Set(TOOL_FACTS.flatMap(({ entryFile }) => entryFile ?? []))];

/** The tool that help and hints show. */
export const EXAMPLE_TOOL = LIST[0];

/** Events may name any tool, also one that is not listed. */
export function findTool(id: string | null | undefined): ToolFacts | undefined {
  return TOOL_FACTS.find((tool) => tool.id === id);
}
