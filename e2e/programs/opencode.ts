import { chatCompletions } from "./chat-completions";
import type { Program } from "./program";

export const opencode: Program = {
  tool: "opencode",
  home: () => ({}),
  env(model) {
    const options = { baseURL: `${model}/v1`, apiKey: "dummy" };
    const scripted = { npm: "@ai-sdk/openai-compatible", options, models: { m: {} } };
    return {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: "scripted/m", provider: { scripted } }),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      npm_config_offline: "true",
    };
  },
  // Without a title it would ask the model for one.
  approved: (prompt) => ({ args: ["run", "--title", "Test", prompt] }),
  dialect: chatCompletions((move) => {
    if (move.kind === "shell") return ["bash", { command: move.command, description: "Run" }];
    if (move.kind === "write") return ["write", { filePath: move.file, content: move.content }];
    return [`holdpoint_${move.tool}`, move.input];
  }),
};
