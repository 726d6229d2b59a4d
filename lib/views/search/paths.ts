import { folded, holdsAll, splitQuery } from "./terms";

/** Files, and folders as globs, for what was typed so far. Those that begin with it come first, then the shallowest. */
export function completions(files: readonly string[], typed: string, limit: number): string[] {
  const terms = splitQuery(typed.replace(/^\.\//, "").replaceAll("*", " "));
  const [start = ""] = terms;
  return [...new Set([...files.flatMap(globsAbove), ...files])]
    .filter((path) => holdsAll(path, terms))
    .map((path) => ({ path, begins: folded(path).startsWith(start), depth: path.replace("/**", "").split("/").length }))
    .sort((a, b) => Number(b.begins) - Number(a.begins) || a.depth - b.depth)
    .slice(0, limit)
    .map(({ path }) => path);
}

function globsAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => `${file.slice(0, index)}/**`);
}
