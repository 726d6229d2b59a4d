import { CALL_SECONDS, type Connector, HOOK_SECONDS } from "@/server/tools/shared/connector";
import { hookCommand, hooksPart, onEach } from "@/server/tools/shared/hooks";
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

export const connector: Connector = {
  tool: "claude",
  programs: ["claude"],
  files(program) {
    const hooks = onEach(EVENTS, { type: "command", command: hookCommand(program, "claude"), timeout: HOOK_SECONDS });
    // Claude Code hands its servers its whole environment.
    const server = { ...serverCommand(program), timeout: CALL_SECONDS * 1000 };
    return [
      { path: ".claude/settings.json", blank: "{}\n", parts: [hooksPart("claude", hooks, "grouped")] },
      { path: ".mcp.json", blank: "{}\n", parts: [jsonServerPart(server)] },
      { path: "CLAUDE.md", blank: "", parts: [instructionsPart("claude")] },
    ];
  },
  todo: ['Start Claude Code here, and approve the MCP server "holdpoint" when it asks.'],
};
