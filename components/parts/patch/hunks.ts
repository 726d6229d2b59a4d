export interface DiffLine {
  change: "added" | "removed" | "same";
  text: string;
  /** Its number in the old file and in the new. */
  before: number | null;
  after: number | null;
}

export interface Hunk {
  header: string;
  lines: DiffLine[];
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

/** Reads a unified diff, which may be cut short. */
export function parseHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let lines: DiffLine[] | null = null;
  let before = 0;
  let after = 0;

  for (const line of patch.split(/\r?\n/)) {
    const header = HUNK_HEADER.exec(line);
    const text = line.slice(1);
    if (header) {
      [before, after, lines] = [Number(header[1]), Number(header[2]), []];
      hunks.push({ header: line, lines });
    } else if (line.startsWith("diff ")) lines = null;
    else if (line.startsWith("+")) lines?.push({ change: "added", text, before: null, after: after++ });
    else if (line.startsWith("-")) lines?.push({ change: "removed", text, before: before++, after: null });
    else if (line.startsWith(" ")) lines?.push({ change: "same", text, before: before++, after: after++ });
  }
  return hunks;
}

const GIT_FILE = { start: /^(?=diff --git )/m, name: /^diff --git "?a\/(.+?)"? "?b\/\1"?$/m };
const GUARD_FILE = { start: /^(?=--- .+\n\+\+\+ .+\n@@)/m, name: /^--- (.+)/ };

/** Splits a diff at git's file headers, or the guard's. Bare hunks are one file, with no name. */
export function splitPatch(patch: string): { path: string | null; patch: string }[] {
  const { start, name } = patch.startsWith("diff --git ") ? GIT_FILE : GUARD_FILE;
  return patch.split(start).map((part) => ({ path: name.exec(part)?.[1] ?? null, patch: part }));
}
