import picomatch from "picomatch/posix";

/**
 * Matches a path as typed or as a glob, and all that lies in a folder which matches. As typed comes first:
 * `app/[id]/page.tsx` is a real name.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const literals = patterns.map((pattern) => pattern.replace(/\/(\.?\/)+/g, "/").replace(/\/\.?$/, ""));
  // Compiling a glob is slow in a hook that has just started, so plain paths are only compared.
  const globs = literals.filter((literal) => /[*?[{(\\]/.test(literal)).flatMap((glob) => [glob, `${glob}/**`]);
  const isGlobMatch = picomatch(globs, { dot: true, nonegate: true, noextglob: true });
  return (path) =>
    literals.some((literal) => literal === "." || path === literal || path.startsWith(`${literal}/`)) ||
    isGlobMatch(path);
}

/** `src` for `src/*.ts`: the folders before the first glob, or the whole of a plain path. */
export function globBase(pattern: string): string {
  return pattern.replace(/[^/]*[*?{[(].*$/, "").replace(/^\.$|\/$/, "");
}
