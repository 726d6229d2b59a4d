import { git, splitLines, resolveCommit } from "./run";

export const MAX_COMMITS = 2000;

/** A revision or range in full hashes, so that it means the same later. Null if git does not know it. */
export async function pinRevision(folder: string, revision: string): Promise<string | null> {
  const range = /^(.*?)\.{2,3}(.*)$/.exec(revision)?.slice(1);
  const ends = await Promise.all((range ?? [revision]).map((end) => resolveCommit(folder, end || "HEAD")));
  return ends.includes(null) ? null : ends.join("..");
}

/** The commits that a revision or range names, newest first. Null if git does not know it. */
export async function commitsNamedBy(folder: string, revision: string): Promise<string[] | null> {
  const pinned = await pinRevision(folder, revision);
  if (!pinned?.includes("..")) return pinned ? [pinned] : null;
  return splitLines(await git(folder, ["rev-list", `-${MAX_COMMITS}`, pinned, "--"]));
}
