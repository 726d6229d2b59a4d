import { code, shellWord } from "@/lib/base/words";
import type { HealthFinding } from "./finding";

/** How each program marks the second version of a file. A `plain` mark may also be part of an honest name. */
const MARKS: readonly { maker: string; mark: RegExp; plain?: boolean }[] = [
  { maker: "Syncthing", mark: /\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?(?=\.\w+$)/ },
  { maker: "Dropbox", mark: / ?[(（][^()]*(?:conflicted copy|case conflict|冲突副本).*[)）](?=\.\w+$)/i },
  { maker: "a merge tool", mark: /\.orig$/ },
  {
    maker: "OneDrive",
    mark: /-(?:(?:DESKTOP|LAPTOP)-[A-Z0-9]+(?:-\d+)?|[^-]*(?:MacBook|iMac)[^.]*)(?=\.\w+$)/,
    plain: true,
  },
  { maker: "iCloud", mark: / \d{1,2}(?=\.\w+$)/, plain: true },
  { maker: "a sync program", mark: / \(\d{1,2}\)(?=\.\w+$)/, plain: true },
];

export interface SyncCopy {
  path: string;
  maker: string;
  originalName: string;
  /** Null where only the copy is left. */
  original: string | null;
}

/** A task moves on while its copy stays behind, so an original is looked for in other folders too. */
export function syncCopiesAmong(paths: readonly string[]): SyncCopy[] {
  return paths.flatMap((path) => {
    const name = fileName(path);
    const found = MARKS.find(({ mark }) => mark.test(name));
    if (!found) return [];
    const originalName = name.replace(found.mark, "");
    const beside = path.slice(0, -name.length) + originalName;
    const moved = (other: string): boolean => /^TASK-/i.test(name) && fileName(other) === originalName;
    const original = paths.includes(beside) ? beside : (paths.find(moved) ?? null);
    return original || !found.plain ? [{ path, maker: found.maker, originalName, original }] : [];
  });
}

export function findingOfCopy(
  { path, maker, original, originalName }: SyncCopy,
  { identical, inLedger }: { identical: boolean; inLedger: boolean },
): HealthFinding {
  const found = { code: "sync_copy", path } as const;
  const what = `By its name, a copy made by ${maker}.`;
  if (!original) {
    return {
      ...found,
      cause: `${what} Its original is gone`,
      remedy: `Rename it to ${code(originalName)}, or remove it.`,
    };
  }
  if (!identical) {
    return {
      ...found,
      cause: `${what} It differs from ${code(original)}`,
      remedy: "Compare the two, keep what you need in the original, then remove the copy.",
      command: `diff ${shellWord(original)} ${shellWord(path)}`,
    };
  }
  const cause = `${what} It has the same bytes as ${code(original)}`;
  return inLedger
    ? { ...found, cause, remedy: "The ledger records work under the copy's name. Decide which of the two to keep." }
    : { ...found, cause, remedy: "A repair sets it aside.", repairable: true };
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The name of the file that this one is surely a stray copy of, by a sync program, a merge or an editor. Else its own. */
export function withoutCopyMark(name: string): string {
  const found = MARKS.find(({ mark, plain }) => !plain && mark.test(name));
  return name.replace(found?.mark ?? /(~|\.(bak|tmp|rej))$/, "");
}
