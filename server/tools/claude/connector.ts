import { CALL_SECONDS, type Connector, HOOK_SECONDS, STOP_SECONDS } from "@/server/tools/shared/connector";
import { hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, serverCommand } from "@/server/tools/shared/servers";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "Notification",
  "SubagentStart",
  "SubagentStop",
  "Stop",
  "StopFailure",
  "SessionEnd",
];

/** Claude Code hands its servers its whole environment. */
export const SERVER = { ...serverCommand(), timeout: CALL_SECONDS * 1000 };

export const connector: Connector = {
  tool: "claude",
  programs: ["claude"],
  files(program) {
    const timeouts = { ...onEach(EVENTS, HOOK_SECONDS), Stop: STOP_SECONDS };
    const hooks = hooksPart("claude", program, { timeouts, stop: "Stop", shape: "grouped" });
    return [
      // Of its settings, only these are read from every subfolder and worktree.
      { path: ".claude/settings.local.json", blank: "{}\n", parts: [hooks], readFrom: "main worktree", personal: true },
      { path: ".mcp.json", blank: "{}\n", parts: [jsonServerPart(SERVER, program)] },
      // A new CLAUDE.md would make it pass over the project's AGENTS.md.
      { path: ".claude/rules/holdpoint.md", blank: "", parts: [instructionsPart("claude")] },
      { path: ".claude/settings.json", blank: "{}\n", parts: [hooks], former: true },
      { path: "CLAUDE.md", blank: "", parts: [instructionsPart("claude")], former: true, hides: "AGENTS.md" },
    ];
  },
  todo: ['Start Claude Code here, and approve the MCP server "holdpoint" when it asks.'],
};
