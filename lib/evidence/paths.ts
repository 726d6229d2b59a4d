import picomatch from "picomatch/posix";
import { SETTINGS_FILE } from "@/lib/settings/file-name";

/**
 * Matches a path as typed or as a glob, and all that lies in a folder which matches. As typed comes first:
 * `app/[id]/page.tsx` is a real name.
 */
export function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const literals = patterns.map((pattern) => pattern.replace(/\/(\.?\/)+/g, "/").replace(/\/\.?$/, ""));
  // Compiling a glob is slow in a hook that has just started, so plain paths are only compared.
  const globs = literals.filter((literal) => /[*?[{(\\]/.test(literal)).flatMap((glob) => [glob, `${glob}/**`]);
  const isGlobMatch = picomatch(globs, { dot: true, nonegate: true, noextglob: true });
  return (path) =>
    literals.some((literal) => literal === "." || path === literal || path.startsWith(`${literal}/`)) ||
    isGlobMatch(path);
}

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

/** `src` for `src/*.ts`: the folders before the first glob, or the whole of a plain path. */
export function fixedPartOf(pattern: string): string {
  return pattern.replace(/[^/]*[*?{[(].*$/, "").replace(/^\.$|\/$/, "");
}

export function isTestFile(path: string): boolean {
  return /(^|\/)(tests?|__tests__|specs?|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]*$|Tests?\.\w+$/.test(path);
}
