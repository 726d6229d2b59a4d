import type { Move } from "./model";
import type { Program } from "./program";

export const gemini: Program = {
  tool: "gemini",
  home: () => ({
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      model: { name: "gemini-2.5-pro" },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  }),
  env: (model) => ({ GOOGLE_GEMINI_BASE_URL: model, GEMINI_API_KEY: "dummy" }),
  approved: (prompt) => ({
    args: ["--approval-mode", "yolo", "-p", prompt],
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
  }),
  dialect: {
    route: /:streamGenerateContent/,
    conversation: ({ contents }) => contents,
    events: (move) => [
      {
        candidates: [{ content: { role: "model", parts: [partOf(move)] }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 1, totalTokenCount: 11 },
      },
    ],
  },
};

function partOf(move: Move) {
  const call = (name: string, args: object) => ({ functionCall: { name, args } });
  switch (move.kind) {
    case "shell":
      return call("run_shell_command", { command: move.command });
    case "write":
      return call("write_file", { file_path: move.file, content: move.content });
    case "mcp":
      return call(`mcp_holdpoint_${move.tool}`, move.input);
    case "say":
      return { text: move.text };
  }
}
