import type { Connector, Part } from "@/server/tools/shared/connector";
import { HEADING, PLUGIN } from "./plugin";

const plugin: Part = {
  kind: "hooks",
  what: "a plugin with the hooks and the MCP server",
  add(text) {
    if (text && !text.startsWith(HEADING)) throw new Error("it is not Holdpoint's plugin");
    return PLUGIN;
  },
  // A formatter may have been over it.
  works: (text) => text.startsWith(HEADING),
  remove: (text) => (text.startsWith(HEADING) ? "" : text),
};

export const connector: Connector = {
  tool: "opencode",
  programs: ["opencode"],
  // Its instructions come with the greeting. A new AGENTS.md would make it pass over the project's CLAUDE.md.
  files: () => [{ path: ".opencode/plugins/holdpoint.js", blank: "", parts: [plugin], readFrom: "each worktree" }],
  todo: ["Start OpenCode 1 here. Version 2 does not load this plugin."],
};
