import path from "node:path";
import type { Work } from "@/lib/evidence/change/work";
import { resolveCommit } from "@/server/git/run";
import type { Replacement, TreeStore } from "@/server/git/tree-store";

/**
 * The tree that a task started from: what it delivers, with its own changes taken back. Others' commits that lie among
 * its own stay, so they are neither blamed on it nor to its credit.
 */
export async function findTaskBase(
  store: TreeStore,
  { git, worktree }: Extract<Work, { kind: "read" }>,
  delivered: { tree: string; isCommitted: boolean },
  foundAtClaim: ReadonlyMap<string, string | null> | null,
): Promise<string> {
  const commits = [...(git?.own ?? []), ...(git?.unattributed ?? [])];
  const head = await resolveCommit(worktree, "HEAD");
  const start = git?.own.length ? git.base : head;
  const paths = new Set(
    commits.flatMap(({ changes }) => changes.map((change) => path.posix.join(store.prefix, change.path))),
  );
  if (!delivered.isCommitted) {
    const uncommitted = head
      ? (await store.diff(head, delivered.tree)).map((change) => change.path)
      : (await store.entries(delivered.tree)).keys();
    for (const file of uncommitted) paths.add(file);
  }
  // Before a repository's first commit, only the claim tells which files were there.
  for (const [file, { hash }] of start ? [] : await store.entries(delivered.tree)) {
    if (foundAtClaim?.get(path.posix.relative(store.prefix, file)) === hash) paths.delete(file);
  }
  return store.compose(
    delivered.tree,
    [...paths].map((file): [string, Replacement] => [file, start ? { from: start } : null]),
  );
}
