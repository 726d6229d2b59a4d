import { chatCompletions } from "./chat-completions";
import type { Program } from "./program";

export const copilot: Program = {
  tool: "copilot",
  home: () => ({}),
  env: (model) => ({
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
    COPILOT_MODEL: "m",
  }),
  approved: (prompt) => ({ args: ["--allow-all", "-p", prompt], env: { COPILOT_ALLOW_ALL: "true" } }),
  dialect: chatCompletions((move) => {
    if (move.kind === "shell") return ["bash", { command: move.command, description: "Run" }];
    if (move.kind === "write") return ["create", { path: move.file, file_text: move.content }];
    return [`holdpoint-${move.tool}`, move.input];
  }),
};
