import { git, splitLines } from "./run";

const USUAL_NAMES = ["main", "master", "trunk", "develop", "development", "dev"];

/**
 * The branches that work is merged into, the likeliest first: a remote's default branch, git's own default, the usual
 * names, and the branch that the repository began on. Only those that exist, here or on a remote.
 */
export async function findTrunks(root: string): Promise<string[]> {
  const [refs, configured] = await Promise.all([
    git(root, ["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]),
    git(root, ["config", "--default=", "init.defaultBranch"]),
  ]);
  const rows = splitLines(refs).map((line) => line.split(" ").map(branchName));
  const existing = new Set(rows.map(([name]) => name));
  const remoteDefaults = rows.flatMap(([, target]) => target || []);
  const named = [...remoteDefaults, configured.trim(), ...USUAL_NAMES].filter((name) => existing.has(name));
  if (named.length > 0) return [...new Set(named)];
  const checkouts = ["log", "-g", "--format=%gs", "--grep-reflog=^checkout", "main-worktree/HEAD", "--"];
  const reflog = await git(root, checkouts).catch(() => "");
  const first =
    /moving from (\S+) to/.exec(splitLines(reflog).at(-1) ?? "")?.[1] ??
    branchName((await git(root, ["symbolic-ref", "--quiet", "main-worktree/HEAD"]).catch(() => "")).trim());
  return [first].filter((name) => existing.has(name));
}

function branchName(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "");
}
