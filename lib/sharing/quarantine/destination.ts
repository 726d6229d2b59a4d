import { pathMatcher } from "@/lib/base/globs";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import type { Settings } from "@/lib/settings/settings";
import { ENTRY_FILES, TOOL_FACTS } from "@/lib/tools/tools";
import { QUARANTINE_FOLDER } from "./draft";

const LONGEST_NAME_BYTES = 255;
const RECORDS = ["fcop", "collab/handoffs"];
/** At any depth, since repositories nest and tools look for their files in every folder. */
const MACHINERY = new Set([".git", ".holdpoint"]);
const RULE_NAMES = new Set([
  ...TOOL_FACTS.flatMap(({ folder, ruleFiles = [] }) => [folder, ...ruleFiles]),
  ...ENTRY_FILES.flatMap((file) => [".md", ".local.md", ".override.md"].map((end) => fold(file).replace(/\.md$/, end))),
]);

/** With forward slashes, and no `.` or doubled slash. `..` stays, to be refused. */
export function tidyPath(typed: string): string {
  return typed
    .replaceAll("\\", "/")
    .replace(/\/(\.?\/)+/g, "/")
    .replace(/^\.(\/|$)|\/\.?$/g, "");
}

/** Why no draft may be filed at this tidy path. Case is ignored, as some disks ignore it. */
export function faultOfDestination(path: string, settings: Pick<Settings, "rules" | "protected">): string | null {
  const folded = fold(path);
  const names = folded.split("/");
  const isAmong = (patterns: readonly string[] = []): boolean => pathMatcher(patterns.map(fold))(folded);
  if (/^([/~]|[a-z]:)/.test(folded) || names.includes("..")) return "is not a path inside the project";
  if (/[\p{Cc}\p{Cf}]/u.test(path)) return "holds a control character";
  if (names.some((name) => /[. ]$/.test(name))) return "has a name that ends in a dot or a space";
  if (names.some((name) => new TextEncoder().encode(name).length > LONGEST_NAME_BYTES)) return "has too long a name";
  if (isAmong([QUARANTINE_FOLDER])) return "is still in quarantine";
  if (names.some((name) => MACHINERY.has(name)) || isAmong(RECORDS)) return "is among git's or Holdpoint's own files";
  const { source, mirrors = [] } = settings.rules ?? {};
  const isEntryFile = names.some((name) => RULE_NAMES.has(name));
  if (isEntryFile || isAmong(source ? [source, ...mirrors] : [])) return "is where agents read their rules";
  return isSetUpFile(folded) || isAmong(settings.protected) ? "is protected" : null;
}

function fold(path: string): string {
  return path.normalize().toLowerCase();
}
