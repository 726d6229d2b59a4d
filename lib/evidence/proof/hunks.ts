import { structuredPatch } from "diff";
import type { ChangedFile } from "./changed-file";

const MAX_DIFF_MS = 2000;
const SAYS_NOTHING = /^[+-]\s*($|\/\/|\/\*|\*|#(?!\[|include|define|if)|--\s)/;

export interface Hunk {
  file: string;
  /** In the delivered file: its first line, and how many it has. */
  line: number;
  lines: number;
  /** The whole file without this hunk. Null where that leaves no file. */
  undone: string | null;
}

/** The hunks of a change's source, less those of comments and blank lines alone. */
export function listHunks(files: readonly ChangedFile[]): Hunk[] {
  return files.flatMap(({ path: file, roles, before, after }): Hunk[] => {
    if (!roles.includes("source") || !after?.text) return [];
    const now = after.text.split("\n");
    if (!before) return [{ file, line: 1, lines: now.length, undone: null }];
    const old = before.text.split("\n");
    const patch = structuredPatch("", "", before.text, after.text, "", "", { context: 0, timeout: MAX_DIFF_MS });
    const isInTest = (line: number): boolean =>
      after.tests.some((test) => line >= test.line - 2 && line < test.line + test.text.split("\n").length);
    return (patch?.hunks ?? [])
      .filter(({ lines, newStart }) => lines.some((line) => !SAYS_NOTHING.test(line)) && !isInTest(newStart))
      .map(({ oldStart, oldLines, newStart, newLines }) => ({
        file,
        line: Math.max(1, newStart),
        lines: newLines,
        undone: now.toSpliced(newStart - 1, newLines, ...old.slice(oldStart - 1, oldStart - 1 + oldLines)).join("\n"),
      }));
  });
}
