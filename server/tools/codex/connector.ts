import { CALL_SECONDS, type Connector, HOOK_SECONDS } from "@/server/tools/shared/connector";
import { hookCommand, hooksPart, onEach } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { serverCommand, tomlServerPart } from "@/server/tools/shared/servers";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "SubagentStart",
  "SubagentStop",
  "Stop",
];

/** Codex waits at most three seconds for these. */
const LAST_EVENTS = ["Interrupt", "SessionEnd"];

export const connector: Connector = {
  tool: "codex",
  programs: ["codex"],
  files(program) {
    const handler = { type: "command", command: hookCommand(program, "codex"), timeout: HOOK_SECONDS } as const;
    const hooks = { ...onEach(EVENTS, handler), ...onEach(LAST_EVENTS, { ...handler, timeout: 3 }) };
    const server = { ...serverCommand(program), env_vars: ["HOLDPOINT_AGENT"], tool_timeout_sec: CALL_SECONDS };
    return [
      { path: ".codex/hooks.json", blank: "{}\n", parts: [hooksPart("codex", hooks, "grouped")] },
      { path: ".codex/config.toml", blank: "", parts: [tomlServerPart(server)] },
      { path: "AGENTS.md", blank: "", parts: [instructionsPart("codex")] },
    ];
  },
  todo: [
    "Start Codex here, and trust this project when it asks.",
    "Type /hooks in Codex, and trust Holdpoint's hooks. Until then it skips them without a word.",
  ],
};
