import { CALL_SECONDS, type Connector, HOOK_SECONDS } from "@/server/tools/shared/connector";
import { hookCommand, hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, serverCommand } from "@/server/tools/shared/servers";

const EVENTS = ["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "Notification", "AfterAgent", "SessionEnd"];

export const connector: Connector = {
  tool: "gemini",
  programs: ["gemini"],
  files(program) {
    // Gemini CLI refuses every prompt while a hook's program is missing.
    const command = `${hookCommand(program, "gemini")} || true`;
    const hooks = onEach(EVENTS, { type: "command", command, timeout: HOOK_SECONDS * 1000 });
    const server = {
      ...serverCommand(program),
      env: { HOLDPOINT_AGENT: "${HOLDPOINT_AGENT}" },
      timeout: CALL_SECONDS * 1000,
    };
    return [
      {
        path: ".gemini/settings.json",
        blank: "{}\n",
        parts: [hooksPart("gemini", hooks, "grouped"), jsonServerPart(server)],
      },
      { path: "GEMINI.md", blank: "", parts: [instructionsPart("gemini")] },
    ];
  },
  todo: ["Start Gemini CLI here, and trust this folder when it asks. It reads no project settings until then."],
};
