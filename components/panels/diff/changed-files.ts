import type { TaskCommit } from "@/lib/views/tasks/views";

export type ChangedFile = TaskCommit["files"][number];

const LARGE_LINES = 400;
const MAX_OPEN_FILES = 12;

export function isLarge({ added, removed }: ChangedFile): boolean {
  return (added ?? 0) + (removed ?? 0) > LARGE_LINES;
}

export function forbiddenFirst(files: readonly ChangedFile[]): ChangedFile[] {
  return files.toSorted((a, b) => Number(b.forbidden) - Number(a.forbidden));
}

/** The files whose diffs are read without being asked for. */
export function openedAtFirst(commits: readonly TaskCommit[]): Set<ChangedFile> {
  const small = commits.flatMap(({ files }) => files).filter((file) => file.added !== null && !isLarge(file));
  return new Set(forbiddenFirst(small).slice(0, MAX_OPEN_FILES));
}
