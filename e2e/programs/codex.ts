import { stringify } from "smol-toml";
import type { Move } from "./model";
import type { Program } from "./program";

export const codex: Program = {
  tool: "codex",
  home: (model) => ({
    ".codex/config.toml": stringify({
      model_provider: "scripted",
      model_providers: {
        scripted: { name: "scripted", base_url: `${model}/v1`, wire_api: "responses", env_key: "KEY" },
      },
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      feedback: { enabled: false },
      otel: { metrics_exporter: "none" },
      features: { plugins: false, apps: false, daemon_auto_start: false, daemon_updates: false, in_app_updates: false },
      // A login shell would put the machine's PATH in place of the sandbox's.
      allow_login_shell: false,
      // The project is in /tmp, which its sandbox would otherwise open whole.
      sandbox_workspace_write: { exclude_slash_tmp: true },
    }),
  }),
  env: () => ({ KEY: "dummy" }),
  // A person trusts the hooks with /hooks, which needs a terminal.
  approved: (prompt) => ({
    args: ["exec", "--trust", "-s", "danger-full-access", "--dangerously-bypass-hook-trust", prompt],
  }),
  dialect: {
    route: /^\/v1\/responses$/,
    conversation: ({ input }) => input,
    events: (move, id) => [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemOf(move, id) },
      { type: "response.completed", response: { id, usage: { input_tokens: 10, output_tokens: 1, total_tokens: 11 } } },
    ],
  },
};

/** Codex's models call their tools from JavaScript. */
function itemOf(move: Move, id: string) {
  const call = (name: string, input: unknown) => ({
    type: "custom_tool_call",
    call_id: id,
    name: "exec",
    input: `// @exec: {"yield_time_ms": 120000}\ntext(await tools.${name}(${JSON.stringify(input)}))`,
  });
  switch (move.kind) {
    case "shell":
      return call("exec_command", { cmd: move.command, yield_time_ms: 30_000 });
    case "write": {
      const lines = move.content.trimEnd().replaceAll(/^/gm, "+");
      return call("apply_patch", `*** Begin Patch\n*** Add File: ${move.file}\n${lines}\n*** End Patch\n`);
    }
    case "mcp":
      return call(`mcp__holdpoint__${move.tool}`, move.input);
    case "say":
      return { type: "message", role: "assistant", content: [{ type: "output_text", text: move.text }] };
  }
}
