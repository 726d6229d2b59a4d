import fs from "node:fs";
import path from "node:path";
import { pathsWritten, type AgentEvent } from "@/lib/activity/event";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import type { StrayEdit } from "@/lib/evidence/change/work";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Repository } from "@/server/git/repository";
import type { TreeFiles } from "@/server/git/tree-files";
import { ifPresent } from "@/server/system/files";

/**
 * Uncommitted changes outside the author's worktree that may be part of its work: those that it was seen making, and
 * those made in the main checkout since its claim by nobody who was seen.
 */
export async function findStrayEdits(
  { worktree, committed }: { worktree: string; committed: TreeFiles },
  taskFacts: TaskFacts,
  { activity }: Workspace,
  repository: Repository,
): Promise<StrayEdit[]> {
  const others = (await repository.worktrees()).map((each) => each.worktree).filter((each) => each !== worktree);
  const start = taskFacts.periods[0]?.from.at;
  if (others.length === 0 || !start) return [];
  const filesWritten = (event: AgentEvent): string[] =>
    pathsWritten(event).map((file) => path.resolve(event.worktree ?? repository.root, file));
  const recent = activity.all().filter(({ at }) => at >= start);
  const lastWriters = new Map(recent.flatMap((event) => filesWritten(event).map((file) => [file, event] as const)));
  const ours = new Set(taskFacts.events);
  const written = taskFacts.events.flatMap(filesWritten);
  const strays: StrayEdit[] = [];
  for (const folder of others) {
    const isMain = folder === repository.root;
    if (!isMain && !written.some((file) => file.startsWith(folder + path.sep))) continue;
    for (const [changed, hash] of await repository.hashes(folder, await repository.changedPaths(folder))) {
      if (hash === (committed.get(changed) ?? null)) continue;
      const file = path.join(folder, changed);
      const writer = lastWriters.get(file);
      const isNew = (): boolean => (ifPresent(() => fs.lstatSync(file))?.mtimeMs ?? 0) >= Date.parse(start);
      if (writer ? ours.has(writer) : isMain && !isSetUpFile(changed) && !changed.endsWith("/") && isNew())
        strays.push({ path: changed, worktree: folder, isSeen: writer !== undefined });
    }
  }
  return strays;
}
