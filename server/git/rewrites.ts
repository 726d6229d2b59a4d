import type { Graph } from "@/lib/evidence/graph";
import type { Commit } from "@/lib/evidence/work";
import type { Repository } from "./repository";
import { git, GitError, linesOf } from "./run";

const MOST_CANDIDATES = 40;
const EARLIER_COMMITS = 200;

/** What an amend, rebase or squash made of a commit that no branch reaches any more. */
export async function rewriteOf(
  lost: Commit,
  live: Commit[],
  all: Commit[],
  graph: Graph,
  repository: Repository,
): Promise<Commit | null> {
  const { objects } = repository;
  const sameTree = live.findLast(({ tree }) => tree === lost.tree);
  if (sameTree) return sameTree;

  const ancestry = graph.ancestry([lost.hash]);
  const series = all.filter(
    (commit) => ancestry.has(commit.hash) && !live.includes(commit) && commit.changes.length > 0,
  );
  const paths = new Set(series.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const candidates = live
    .filter(
      ({ hash, parents, changes }) =>
        !ancestry.has(hash) && parents.length < 2 && changes.some(({ path }) => paths.has(path)),
    )
    .slice(0, MOST_CANDIDATES);
  const withPatch = async (id: string | null): Promise<Commit | undefined> => {
    for (const candidate of candidates) if (id && (await objects.patchId(candidate.hash)) === id) return candidate;
    return undefined;
  };

  // A rebase that dropped part of the series did not deliver it.
  const rebased = await Promise.all(series.map(async ({ hash }) => withPatch(await objects.patchId(hash))));
  if (rebased[0] && rebased.every(Boolean)) return rebased[0];

  for (const candidate of candidates) {
    const base = await mergeBase(repository.root, lost.hash, candidate.hash);
    const squashed = base && (await objects.patchId(base, lost.hash));
    if (squashed && squashed === (await objects.patchId(candidate.hash))) return candidate;
  }
  return null;
}

/** Rebasing or rewording earlier work gives it a new hash and a new date, but does not make it new work. */
export async function withoutEarlierWork(commits: Commit[], tips: string[], repository: Repository): Promise<Commit[]> {
  if (commits.length === 0 || tips.length === 0) return commits;
  const options = ["--ignore-missing", `-${EARLIER_COMMITS}`, "--no-commit-header", "--format=%at %H", ...tips, "--"];
  const earlier = linesOf(await git(repository.root, ["rev-list", ...options])).map((line) => line.split(" "));
  const isNew = async ({ hash, authoredAt }: Commit): Promise<boolean> => {
    for (const [at, original = ""] of earlier) {
      if (Number(at) !== authoredAt) continue;
      const id = await repository.objects.patchId(original);
      if (id && id === (await repository.objects.patchId(hash))) return false;
    }
    return true;
  };
  const kept: Commit[] = [];
  for (const commit of commits) if (await isNew(commit)) kept.push(commit);
  return kept;
}

async function mergeBase(root: string, a: string, b: string): Promise<string | null> {
  try {
    return (await git(root, ["merge-base", a, b])).trim();
  } catch (error) {
    if (error instanceof GitError && error.status === 1) return null;
    throw error;
  }
}
