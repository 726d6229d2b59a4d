import { type Content, contentDigest, toContent } from "@/lib/evidence/checks/content";
import { junitPatterns, type Settings } from "@/lib/settings/settings";
import type { Objects } from "./objects";
import type { Repository } from "./repository";
import { inSubmodules } from "./status";
import { hashFiles, listWithoutGit } from "./working-files";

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
  return toContent([...(commit ? await repository.objects.files(commit) : []), ...changed], settings);
}

export async function committedContent(hash: string, { objects }: Repository, settings: Settings): Promise<Content> {
  return toContent(await commitFiles(hash, objects), settings);
}

export function workingDigest(worktree: string, repository: Repository | null, settings: Settings): Promise<string> {
  const digest = async (): Promise<string> => contentDigest(await workingContent(worktree, repository, settings));
  return repository?.once(`content ${JSON.stringify([worktree, junitPatterns(settings)])}`, digest) ?? digest();
}

/** By a tree's files, so that each lasts as long as `Objects` keeps those. */
const digests = new WeakMap<Content, { reports: string; digest: string }>();

export async function committedDigest(hash: string, { objects }: Repository, settings: Settings): Promise<string> {
  const files = await commitFiles(hash, objects);
  const reports = JSON.stringify(junitPatterns(settings));
  const known = digests.get(files);
  if (known?.reports === reports) return known.digest;
  const digest = contentDigest(toContent(files, settings));
  digests.set(files, { reports, digest });
  return digest;
}

async function commitFiles(hash: string, objects: Objects): Promise<Content> {
  const [commit] = await objects.commits([hash]);
  return commit ? objects.files(commit) : new Map();
}
