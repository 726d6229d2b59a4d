import { type Connector, HOOK_SECONDS, STOP_SECONDS } from "@/server/tools/shared/connector";
import { hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, serverCommand } from "@/server/tools/shared/servers";

const EVENTS = [
  "sessionStart",
  "beforeSubmitPrompt",
  "preToolUse",
  "beforeMCPExecution",
  "postToolUse",
  "postToolUseFailure",
  "afterFileEdit",
  "afterAgentThought",
  "afterAgentResponse",
  "subagentStart",
  "subagentStop",
  "stop",
  "sessionEnd",
];

export const connector: Connector = {
  tool: "cursor",
  programs: ["cursor-agent", "cursor"],
  files(program) {
    const timeouts = { ...onEach(EVENTS, HOOK_SECONDS), stop: STOP_SECONDS };
    const hooks = hooksPart("cursor", program, { timeouts, stop: "stop", shape: "bare" });
    // Cursor may start a server outside the project. It has no setting for a call's time limit.
    const server = {
      ...serverCommand("-C", "${workspaceFolder}"),
      env: { HOLDPOINT_AGENT: "${env:HOLDPOINT_AGENT}" },
    };
    return [
      { path: ".cursor/hooks.json", blank: '{\n  "version": 1\n}\n', parts: [hooks], readFrom: "each worktree" },
      { path: ".cursor/mcp.json", blank: "{}\n", parts: [jsonServerPart(server, program)], readFrom: "each worktree" },
      {
        path: ".cursor/rules/holdpoint.mdc",
        blank: "---\nalwaysApply: true\n---\n",
        parts: [instructionsPart("cursor")],
      },
    ];
  },
  todo: ['Open this folder in Cursor, trust it, and turn on the MCP server "holdpoint" in its settings.'],
};
