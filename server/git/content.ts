import path from "node:path";
import { type Content, contentDigest, toContent } from "@/lib/evidence/checks/content";
import { junitPatterns, type Settings } from "@/lib/settings/settings";
import { loadCache, saveCache } from "@/server/system/cache-file";
import { userCache } from "@/server/system/user-cache";
import type { Repository } from "./repository";
import { inSubmodules } from "./status";
import { hashFiles, listWithoutGit } from "./working-files";

const MAX_DIGESTS_KEPT = 300;

type Digests = [tree: string, digest: string][];

/** What a worktree holds now: HEAD with its uncommitted changes laid over it. Writes no git object. */
export async function workingContent(
  worktree: string,
  repository: Repository | null,
  settings: Settings,
): Promise<Content> {
  if (!repository) return toContent(await hashFiles(worktree, listWithoutGit(worktree), false), settings);
  const head = (await repository.worktrees()).find((candidate) => candidate.worktree === worktree)?.head;
  const [commit] = await repository.objects.commits(head ? [head] : []);
  const changed = await repository.hashes(worktree, await repository.changedPaths(worktree));
  // A commit does not list a submodule's files, so the loss of one needs an entry to show.
  const inner = repository.inProject(inSubmodules(await repository.status(worktree), "changed"));
  for (const file of inner) changed.set(file, changed.get(file) ?? "deleted");
  return toContent([...(commit ? (await repository.objects.files(commit)).entries() : []), ...changed], settings);
}

export async function committedContent(hash: string, { objects }: Repository, settings: Settings): Promise<Content> {
  const [commit] = await objects.commits([hash]);
  return toContent(commit ? (await objects.files(commit)).entries() : [], settings);
}

export function workingDigest(worktree: string, repository: Repository | null, settings: Settings): Promise<string> {
  const digest = async (): Promise<string> => contentDigest(await workingContent(worktree, repository, settings));
  return repository?.once(`content ${JSON.stringify([worktree, junitPatterns(settings)])}`, digest) ?? digest();
}

/** It takes a pass over every file, and a delivery is asked about by one command after another. */
export async function committedDigest(hash: string, repository: Repository, settings: Settings): Promise<string> {
  const [commit] = await repository.objects.commits([hash]);
  const key = JSON.stringify([commit?.tree, repository.prefix, junitPatterns(settings)]);
  const file = path.join(userCache(), "digests");
  const known = loadCache<Digests>(file)?.find(([each]) => each === key);
  if (known) return known[1];
  const digest = contentDigest(await committedContent(hash, repository, settings));
  saveCache(file, [...(loadCache<Digests>(file) ?? []), [key, digest]].slice(-MAX_DIGESTS_KEPT));
  return digest;
}
