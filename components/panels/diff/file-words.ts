import { formatBytes, shortHash } from "@/lib/base/words";
import { DIFF_LIMITS, type FileDiff, isUnchanged } from "@/lib/evidence/change/diff";

const MODES: Record<string, string> = { "100644": "not executable", "100755": "executable", "120000": "a link" };

/** What happened to a file, besides its lines. */
export function describeChange(file: FileDiff): string[] {
  const { before, after } = file;
  if (isUnchanged(file)) return ["not changed"];
  if (!after) return ["deleted"];
  const mode = `${MODES[after.mode] ?? "a submodule"}`;
  if (!before) return after.mode === "100644" ? ["new"] : ["new", mode];
  return [
    ...(before.path === after.path ? [] : [`renamed from ${before.path}`]),
    ...(before.mode === after.mode ? [] : [`now ${mode} (${before.mode} → ${after.mode})`]),
  ];
}

/** Why a file shows no lines. */
export function describeUnshown({ unshown, before, after }: FileDiff): string {
  const sides = [before, after].filter((side) => side !== null);
  const sizes = sides.map(({ bytes }) => formatBytes(bytes ?? 0)).join(" → ");
  switch (unshown) {
    case "binary":
      return `Binary, ${sizes}`;
    case "submodule":
      return `Submodule, ${sides.map(({ hash }) => shortHash(hash)).join(" → ")}`;
    case "too_large":
      return `${sizes}. A file over ${formatBytes(DIFF_LIMITS.fileBytes)} is not shown.`;
    case "past_limit":
      return "The change is too large to show this file too.";
    case "missing":
      return "Its content is not in this clone.";
    case null:
      return "No lines changed.";
  }
}

/** Which content a "viewed" mark is about. */
export function contentOf({ after }: FileDiff): string {
  return after ? `${after.mode} ${after.hash}` : "deleted";
}
