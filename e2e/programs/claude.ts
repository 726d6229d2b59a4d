import type { Move } from "./model";
import type { Program } from "./program";

const APPROVALS = { permissions: { allow: ["Bash", "Write", "mcp__holdpoint"] }, enableAllProjectMcpServers: true };

export const claude: Program = {
  tool: "claude",
  home: () => ({}),
  env: (model) => ({
    ANTHROPIC_BASE_URL: model,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  approved: (prompt) => ({
    args: ["--settings", JSON.stringify(APPROVALS), "--permission-mode", "default", "-p", prompt],
  }),
  dialect: {
    route: /^\/v1\/messages(\?|$)/,
    conversation: ({ messages }) => messages,
    events(move, id) {
      const usage = { input_tokens: 10, output_tokens: 1 };
      const { block, delta } = contentOf(move, id);
      return [
        { type: "message_start", message: { id, type: "message", role: "assistant", model: "m", content: [], usage } },
        { type: "content_block_start", index: 0, content_block: block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: move.kind === "say" ? "end_turn" : "tool_use" }, usage },
        { type: "message_stop" },
      ];
    },
  },
};

function contentOf(move: Move, id: string) {
  const call = (name: string, input: object) => ({
    block: { type: "tool_use", id: `toolu_${id}`, name, input: {} },
    delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
  });
  switch (move.kind) {
    case "shell":
      return call("Bash", { command: move.command });
    case "write":
      return call("Write", { file_path: move.file, content: move.content });
    case "mcp":
      return call(`mcp__holdpoint__${move.tool}`, move.input);
    case "say":
      return { block: { type: "text", text: "" }, delta: { type: "text_delta", text: move.text } };
  }
}
