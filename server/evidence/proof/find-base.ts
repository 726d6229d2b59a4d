import { code } from "@/lib/base/words";
import { Objects } from "@/server/git/objects";
import { git, resolveCommit, splitLines } from "@/server/git/run";
import { findTrunks } from "@/server/git/trunk";

export interface Base {
  commit: string;
  /** The branch or revision that it was found from. */
  name: string;
}

/** The merge bases of a commit with a revision or else the trunk, nearest first. Throws where there is none, and says why. */
export async function findBases(folder: string, head: string, wanted: string | undefined): Promise<[Base, ...Base[]]> {
  const names = wanted ? await spellings(folder, wanted) : await trunkRefs(folder);
  const bases: (Base & { distance: number })[] = [];
  for (const name of names) {
    const tip = await resolveCommit(folder, name);
    const commit = tip && (await new Objects(folder).mergeBase(head, tip));
    if (commit)
      bases.push({ commit, name, distance: Number(await git(folder, ["rev-list", "--count", `${commit}..${head}`])) });
  }
  const [nearest, ...others] = bases.sort((a, b) => a.distance - b.distance);
  if (nearest) return [nearest, ...others];

  const isShallow = (await git(folder, ["rev-parse", "--is-shallow-repository"])).trim() === "true";
  const cause = names[0]
    ? `It shares no history with ${code(names[0])}`
    : `Git knows no ${wanted ? code(wanted) : "main branch"} here`;
  const remedy = isShallow
    ? "This clone is shallow: fetch the history, with `git fetch --unshallow` or `fetch-depth: 0`"
    : "Fetch the branch that the change is meant for, and name it with --base";
  throw new Error(`${cause}. ${remedy}`);
}

/** In CI, a branch often exists only on the remote. */
async function spellings(folder: string, name: string): Promise<string[]> {
  return (await resolveCommit(folder, name)) ? [name] : remoteBranches(folder, name);
}

async function trunkRefs(folder: string): Promise<string[]> {
  const [trunk] = await findTrunks(folder);
  if (!trunk) return [];
  const local = (await resolveCommit(folder, `refs/heads/${trunk}`)) ? [trunk] : [];
  return [...local, ...(await remoteBranches(folder, trunk))];
}

async function remoteBranches(folder: string, name: string): Promise<string[]> {
  const refs = splitLines(await git(folder, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/remotes"]));
  return refs.filter((ref) => ref.slice(ref.indexOf("/") + 1) === name);
}
