import { CALL_SECONDS, type Connector, HOOK_SECONDS, STOP_SECONDS } from "@/server/tools/shared/connector";
import { hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, serverCommand } from "@/server/tools/shared/servers";

const EVENTS = ["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "Notification", "AfterAgent", "SessionEnd"];

export const connector: Connector = {
  tool: "gemini",
  programs: ["gemini"],
  files(program) {
    const timeouts = { ...onEach(EVENTS, HOOK_SECONDS * 1000), AfterAgent: STOP_SECONDS * 1000 };
    const hooks = hooksPart("gemini", program, { timeouts, stop: "AfterAgent", shape: "grouped" });
    const server = {
      ...serverCommand(),
      env: { HOLDPOINT_AGENT: "${HOLDPOINT_AGENT}" },
      timeout: CALL_SECONDS * 1000,
    };
    return [
      {
        path: ".gemini/settings.json",
        blank: "{}\n",
        parts: [hooks, jsonServerPart(server, program)],
        readFrom: "each worktree",
      },
      { path: "GEMINI.md", blank: "", parts: [instructionsPart("gemini")] },
    ];
  },
  todo: ["Start Gemini CLI here, and trust this folder when it asks. It reads no project settings until then."],
};
