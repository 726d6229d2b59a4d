import { type Content, contentOf } from "@/lib/checks/content";
import type { Settings } from "@/lib/settings/settings";
import type { Repository } from "./repository";
import { hashFiles, listFolder } from "./working-files";

/** What a worktree holds now: HEAD with its uncommitted changes laid over it. Writes no git object. */
export async function workingContent(
  worktree: string,
  repository: Repository | null,
  settings: Settings,
): Promise<Content> {
  if (!repository) return contentOf(await hashFiles(worktree, listFolder(worktree), false), settings);
  const head = (await repository.worktrees()).find((candidate) => candidate.worktree === worktree)?.head;
  const [commit] = await repository.objects.commits(head ? [head] : []);
  const changed = await hashFiles(worktree, await repository.changedPaths(worktree), true);
  return contentOf([...(commit ? await repository.objects.files(commit) : []), ...changed], settings);
}

export async function committedContent(hash: string, { objects }: Repository, settings: Settings): Promise<Content> {
  const [commit] = await objects.commits([hash]);
  return contentOf(commit ? await objects.files(commit) : [], settings);
}
