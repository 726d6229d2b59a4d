import type { Commit } from "@/lib/evidence/change/work";
import type { Graph } from "@/lib/tasks/commit-graph";
import { commitsBefore } from "./history";
import type { Repository } from "./repository";

const MAX_CANDIDATES = 40;

/** What an amend, rebase or squash made of a commit that no branch reaches any more. */
export async function findRewrite(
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
    .slice(0, MAX_CANDIDATES);
  const withPatch = async (id: string | null): Promise<Commit | undefined> => {
    for (const candidate of candidates) if (id && (await objects.patchId(candidate.hash)) === id) return candidate;
    return undefined;
  };

  // A rebase that dropped part of the series did not deliver it.
  const rebased = await Promise.all(series.map(async ({ hash }) => withPatch(await objects.patchId(hash))));
  if (rebased[0] && rebased.every(Boolean)) return rebased[0];

  for (const candidate of candidates) {
    const base = await objects.mergeBase(lost.hash, candidate.hash);
    const squashed = base && (await objects.patchId(base, lost.hash));
    if (squashed && squashed === (await objects.patchId(candidate.hash))) return candidate;
  }
  return null;
}

/** Rebasing or rewording earlier work gives it a new hash and a new date, but does not make it new work. */
export async function withoutEarlierWork(
  commits: Commit[],
  tips: string[],
  { objects }: Repository,
): Promise<Commit[]> {
  if (commits.length === 0) return commits;
  const earlier = await commitsBefore(tips, objects);
  const times = new Set(commits.map(({ authoredAt }) => authoredAt));
  const originals = await objects.commits(
    earlier.flatMap(({ hash, authoredAt }) => (times.has(authoredAt) ? hash : [])),
  );
  const rewritten = new Set<Commit>();
  for (const original of originals) {
    for (const commit of commits.filter((commit) => mayBeSameWork(commit, original))) {
      const id = await objects.patchId(original.hash);
      if (id && id === (await objects.patchId(commit.hash))) rewritten.add(commit);
    }
  }
  return commits.filter((commit) => !rewritten.has(commit));
}

function mayBeSameWork(a: Commit, b: Commit): boolean {
  const pathsKey = ({ changes }: Commit): string => changes.map(({ path }) => path).join("\0");
  return a.authoredAt === b.authoredAt && pathsKey(a) === pathsKey(b);
}
