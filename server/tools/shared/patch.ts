import type { ReportedEvent } from "./adapter";
import type { FileEdit, Swap } from "./actions";

// Only a line feed ends a line here. With the `m` flag, U+2028 in a file's text would too.

export function countLines(diff: string): { added: number; removed: number } {
  return { added: diff.match(/(?<![^\n])\+/g)?.length ?? 0, removed: diff.match(/(?<![^\n])-/g)?.length ?? 0 };
}

/** The files that an `apply_patch` text changes. A moved file is changed under both its names. */
export function editsIn(patch: string): ReportedEvent[] {
  return patch.split(/\n(?=\*\*\* )/).flatMap((part): ReportedEvent[] => {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(part)?.[1]?.trim();
    return path ? [{ kind: "edit", path, ...countLines(part) }] : [];
  });
}

/** What an `apply_patch` text is about to do. A header counts even if it is indented. */
export function changesIn(patch: string): FileEdit[] {
  const parts = patch.replaceAll("\r\n", "\n").split(/\n(?=[ \t]*\*\*\* (?:Add|Update|Delete) File: )/);
  return parts.flatMap((part): FileEdit[] => {
    const [, verb, name] = /^\s*\*\*\* (Add|Update|Delete) File: (.+)/.exec(part) ?? [];
    const path = name?.trim();
    if (!path) return [];
    if (verb === "Delete") return [{ path, how: "delete" }];
    if (verb === "Add") return [{ path, how: "replace", content: parseSwap(part).after }];
    const swaps = part
      .split(/\n@@[^\n]*/)
      .map(parseSwap)
      .filter(({ before, after }) => before !== after);
    const destination = /\n\s*\*\*\* Move to: (.+)/.exec(part)?.[1]?.trim();
    if (!destination) return [{ path, how: "edit", swaps }];
    return [
      { path, how: "move", swaps },
      { path: destination, how: "replace" },
    ];
  });
}

function parseSwap(chunk: string): Swap {
  const side = (marked: RegExp): string =>
    chunk
      .split("\n")
      .filter((line) => marked.test(line))
      .map((line) => `${line.slice(1)}\n`)
      .join("");
  return { before: side(/^[ -]/), after: side(/^[ +]/) };
}
