import { CALL_SECONDS, type Connector, HOOK_SECONDS, STOP_SECONDS } from "@/server/tools/shared/connector";
import { hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, serverCommand } from "@/server/tools/shared/servers";

/** Spelled so, they get payloads that name their event. Its permission hook also fires when nobody is asked. */
const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "notification",
  "SubagentStop",
  "Stop",
  "SessionEnd",
];

export const connector: Connector = {
  tool: "copilot",
  programs: ["copilot"],
  files(program) {
    const timeouts = { ...onEach(EVENTS, HOOK_SECONDS), Stop: STOP_SECONDS };
    const hooks = hooksPart("copilot", program, { timeouts, stop: "Stop", shape: "bare" });
    const server = { type: "stdio", ...serverCommand(), tools: ["*"], timeout: CALL_SECONDS * 1000 };
    return [
      {
        path: ".github/hooks/holdpoint.json",
        blank: '{\n  "version": 1\n}\n',
        parts: [hooks],
        readFrom: "each worktree",
      },
      { path: ".github/mcp.json", blank: "{}\n", parts: [jsonServerPart(server, program)], readFrom: "each worktree" },
      {
        path: ".github/instructions/holdpoint.instructions.md",
        blank: '---\napplyTo: "**"\n---\n',
        parts: [instructionsPart("copilot")],
      },
    ];
  },
  todo: ["Start Copilot CLI here, and trust this folder when it asks."],
};
