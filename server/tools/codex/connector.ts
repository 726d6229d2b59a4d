import { CALL_SECONDS, type Connector, HOOK_SECONDS, STOP_SECONDS } from "@/server/tools/shared/connector";
import { hooksPart, onEach } from "@/server/tools/shared/hooks";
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
    const timeouts = { ...onEach(EVENTS, HOOK_SECONDS), ...onEach(LAST_EVENTS, 3), Stop: STOP_SECONDS };
    const hooks = hooksPart("codex", program, { timeouts, stop: "Stop", shape: "grouped" });
    const server = { ...serverCommand(), env_vars: ["HOLDPOINT_AGENT"], tool_timeout_sec: CALL_SECONDS };
    return [
      { path: ".codex/hooks.json", blank: "{}\n", parts: [hooks], readFrom: "main worktree" },
      { path: ".codex/config.toml", blank: "", parts: [tomlServerPart(server, program)], readFrom: "each worktree" },
      { path: "AGENTS.md", blank: "", parts: [instructionsPart("codex")] },
    ];
  },
  todo: [
    "Start Codex here, and trust this project when it asks.",
    "Type /hooks in Codex, and trust Holdpoint's hooks. Until then it skips them without a word.",
  ],
};
