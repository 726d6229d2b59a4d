import { folded, isSameName, type Leasable } from "@/lib/ledger/leases";

const MAX_ALTERNATIVES = 64;
const BRACES = /\{([^{}]*,[^{}]*)\}/;
const HAS_EXTENSION = /[^/]\.[^/.]*[^/.*]$/;

/** Whether two leases would hold anything in common. */
export function leasesOverlap(a: Leasable, b: Leasable): boolean {
  if (a.kind !== "resource" && b.kind !== "resource") return pathsOverlap(a.name, b.name);
  return a.kind !== "path" && b.kind !== "path" && isSameName(a.name, b.name);
}

/** Whether some file, existing or not, falls under both. Each is a file, a folder or a glob. */
export function pathsOverlap(a: string, b: string): boolean {
  return isInside(a, b) || isInside(b, a) || anyMeet(patternShapes(a), patternShapes(b));
}

/** The same, for a path that is known not to be a folder. */
export function coversFile(pattern: string, file: string): boolean {
  return isInside(file, pattern) || anyMeet(patternShapes(pattern), expandBraces(file).map(splitSegments));
}

/** Whether some text fits both, where `*` is any characters and `?` is one. */
export function wordsMeet(a: string, b: string): boolean {
  return meet(Array.from(a), Array.from(b), "*", (x, y) => x === y || x === "?" || y === "?");
}

function isInside(path: string, folder: string): boolean {
  return folded(path).startsWith(`${folded(folder)}/`);
}

/** What does not end like a file's name may be a folder, and takes in all below it. */
function patternShapes(pattern: string): string[][] {
  return expandBraces(pattern).map((path) => [...splitSegments(path), ...(HAS_EXTENSION.test(path) ? [] : ["**"])]);
}

function splitSegments(path: string): string[] {
  return folded(path)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
}

/** Spells out `{a,b}`. With too many alternatives, their whole folder stands for them. */
export function expandBraces(pattern: string, room = MAX_ALTERNATIVES): string[] {
  const choices = BRACES.exec(pattern)?.[1]?.split(",");
  if (!choices) return [pattern];
  if (choices.length > room) return [pattern.replace(/[^/]*\{.*$/s, "**")];
  return choices.flatMap((choice) =>
    expandBraces(
      pattern.replace(BRACES, () => choice),
      room / choices.length,
    ),
  );
}

function anyMeet(these: string[][], those: string[][]): boolean {
  return these.some((a) => those.some((b) => meet(a, b, "**", wordsMeet)));
}

/** Whether one sequence can fit both patterns: characters within a name, or names within a path. */
function meet(a: string[], b: string[], star: string, fit: (x: string, y: string) => boolean): boolean {
  const tried = new Set<number>();
  function from(i: number, j: number): boolean {
    const state = i * (b.length + 1) + j;
    if (tried.has(state)) return false;
    tried.add(state);
    const [x, y] = [a[i], b[j]];
    if (x === star || y === star) return (x !== undefined && from(i + 1, j)) || (y !== undefined && from(i, j + 1));
    return x === undefined || y === undefined ? x === y : fit(x, y) && from(i + 1, j + 1);
  }
  return from(0, 0);
}
