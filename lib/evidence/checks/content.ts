import { hashText } from "@/lib/base/digest";
import { pathMatcher } from "@/lib/base/globs";
import { isBookkeeping, isSetUpFile } from "@/lib/evidence/change/paths";
import { junitPatterns, type Settings } from "@/lib/settings/settings";

/** The files that a check can depend on, each with the hash of what it holds. */
export type Content = ReadonlyMap<string, string>;

/** Leaves out what the checks themselves write, and what `init` and `connect` do. */
export function toContent(files: Iterable<readonly [string, string | null]>, settings: Settings): Content {
  const isReport = pathMatcher(junitPatterns(settings));
  const content = new Map<string, string>();
  for (const [path, hash] of files) {
    if (hash === null) content.delete(path);
    else if (!isBookkeeping(path) && !isSetUpFile(path) && !isReport(path)) content.set(path, hash);
  }
  return content;
}

/** Equal for a commit and for the working files that it was made from. */
export function contentDigest(content: Content): string {
  const lines: string[] = [];
  content.forEach((hash, path) => lines.push(`${path}\0${hash}`));
  return hashText(JSON.stringify(lines.sort())).slice(0, 32);
}

/** What a run counts for. It may leave new files behind; if it changed or removed one, what it tested is unclear. */
export function contentsTested(before: Content, after: Content): string[] {
  const isIntact = [...before].every(([path, hash]) => after.get(path) === hash);
  return isIntact ? [...new Set([contentDigest(before), contentDigest(after)])] : [];
}
