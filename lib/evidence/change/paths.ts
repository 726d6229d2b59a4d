import { SETTINGS_FILE } from "@/lib/settings/file-name";

/** The workspace, handoffs and Holdpoint's state change with commands, and are nobody's delivery. */
export function isBookkeeping(path: string): boolean {
  return ["fcop/", ".holdpoint/", "collab/handoffs/"].some((folder) => path.startsWith(folder));
}

const SET_UP_FILES = new Set([
  SETTINGS_FILE,
  ".gitignore",
  ".claude/settings.json",
  ".mcp.json",
  "CLAUDE.md",
  ".codex/hooks.json",
  ".codex/config.toml",
  "AGENTS.md",
  ".gemini/settings.json",
  "GEMINI.md",
  ".cursor/hooks.json",
  ".cursor/mcp.json",
  ".cursor/rules/holdpoint.mdc",
]);

/** What `init` and `connect` write. People often leave these uncommitted, so no check's result hangs on them. */
export function isSetUpFile(path: string): boolean {
  return SET_UP_FILES.has(path);
}

export function isTestFile(path: string): boolean {
  return /(^|\/)(tests?|__tests__|specs?|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]*$|Tests?\.\w+$/.test(path);
}
