import { applyPatch, reversePatch, structuredPatch } from "diff";
import type { Commit } from "@/lib/evidence/change/work";
import type { BlobChange, Objects } from "@/server/git/objects";
import { GitError, splitLines } from "@/server/git/run";
import type { TreeFiles } from "@/server/git/tree-files";

const MAX_FILES_READ = 30;
const MAX_CANDIDATES = 30;

export interface Delivered {
  tip: Commit;
  /** The commit before its first. */
  base: Commit | undefined;
  changes: BlobChange[];
}

/** Null where git no longer has it. */
export async function readDelivered(hashes: readonly string[], objects: Objects): Promise<Delivered | null> {
  return (await readDeliveries([hashes], objects))[0] ?? null;
}

/** The same for many, with as few calls to git as for one. */
export async function readDeliveries(
  lists: readonly (readonly string[])[],
  objects: Objects,
): Promise<(Delivered | null)[]> {
  const found = await objects.resolve(lists.flat());
  const spans = lists.map((hashes) => {
    const own = [...new Set(hashes.flatMap((hash) => found.get(hash) ?? []))];
    const isOwn = (hash: string): boolean => own.some((commit) => commit.hash === hash);
    // Where the trunk was merged in on the way, that is what the work stands on.
    const merged = own.find(({ parents }) => parents.length > 1)?.parents.find((parent) => !isOwn(parent));
    return { own, tip: own[0], base: merged ?? own.at(-1)?.parents[0] };
  });
  const bases = await objects.resolve(spans.flatMap(({ base }) => base ?? []));
  const pairs = spans.flatMap(({ tip, base }) => (tip && base && bases.has(base) ? [[base, tip.hash] as const] : []));
  const differences = await objects.differences(pairs);
  const deliveries: (Delivered | null)[] = [];
  for (const { own, tip, base = "" } of spans) {
    const paths = new Set(own.flatMap(({ changes }) => changes.map(({ path }) => path)));
    const all =
      differences.get(`${base} ${tip?.hash}`) ??
      (tip ? (await objects.files(tip)).entries() : []).map(([path, blob]): BlobChange => [path, null, blob]);
    const changes = all.filter(([path, was, is]) => paths.has(path) && was !== is);
    deliveries.push(tip ? { tip, base: bases.get(base), changes } : null);
  }
  return deliveries;
}

/** Reads at once the texts that `findOnBranch` would ask for one by one. */
export async function prefetchTexts(deliveries: readonly Delivered[], branch: Commit, objects: Objects): Promise<void> {
  if (deliveries.length === 0) return;
  const files = await objects.files(branch);
  const blobs = deliveries
    .flatMap(({ changes }) => changes.slice(0, MAX_FILES_READ))
    .flatMap(([path, before, after]) => {
      const blob = files.get(path);
      return blob && before && after && blob !== before && blob !== after ? [before, after, blob] : [];
    });
  // Too much for one answer is then read blob by blob.
  await objects.prefetch([...new Set(blobs)]).catch(() => undefined);
}

/** Whether a branch holds a change, by merge, squash, rebase or hand, and whether it has taken it back since. */
export async function findOnBranch(
  delivered: Delivered,
  branch: Commit,
  landedAt: string | null,
  objects: Objects,
  isReached = (commit: string): Promise<boolean> => isAncestor(commit, branch.hash, objects),
): Promise<"landed" | "reverted" | "absent"> {
  const { changes, tip } = delivered;
  if (changes.length === 0) return "absent";
  const files = await objects.files(branch);
  const holds = (side: 1 | 2): boolean => changes.every((change) => (files.get(change[0]) ?? null) === change[side]);
  if (holds(2)) return "landed";
  const now = holds(1) ? "undone" : await compareLines(changes, files, objects);
  if (now === "there") return "landed";
  const wasThere =
    (await isReached(tip.hash)) ||
    (landedAt !== null && (await isReached(landedAt))) ||
    (await wasCopied(delivered, branch, objects));
  return wasThere ? (now === "undone" ? "reverted" : "landed") : "absent";
}

/** For files that others have changed too: the patch can be taken off them, or put on them, or neither. */
async function compareLines(
  changes: BlobChange[],
  files: TreeFiles,
  objects: Objects,
): Promise<"there" | "undone" | "changed"> {
  const states = new Set<"there" | "undone" | "changed">();
  for (const [path, before, after] of changes.slice(0, MAX_FILES_READ)) {
    const blob = files.get(path) ?? null;
    if (blob === after || blob === before) states.add(blob === after ? "there" : "undone");
    else if (!blob || !before || !after) states.add("changed");
    else {
      const [was = "", is = "", text = ""] = await Promise.all(
        [before, after, blob].map((hash) => objects.text(hash).then(withEdges, () => "")),
      );
      const patch = structuredPatch("", "", was, is, "", "", { context: 1, timeout: 1000 });
      const [canUndo, canApply] = [patch && reversePatch(patch), patch].map(
        (each) => each && applyPatch(text, each) !== false,
      );
      // Lines that were only added can be added again, and those only removed can be put back again.
      states.add(canUndo && (!canApply || is.length > was.length) ? "there" : canApply ? "undone" : "changed");
    }
  }
  const [only, ...others] = states;
  return only && others.length === 0 ? only : "changed";
}

/** Gives the first and last lines a context too. */
function withEdges(text: string): string {
  return `\0\n${text}\n\0\n`;
}

/** Some commit of the branch held the change, though it does not descend from it. */
async function wasCopied({ base, changes }: Delivered, branch: Commit, objects: Objects): Promise<boolean> {
  const paths = changes.slice(0, MAX_FILES_READ).map(([path]) => `:(literal)${path}`);
  const range = [branch.hash, ...(base ? [`^${base.hash}`] : [])];
  const since = splitLines(await objects.ask(["rev-list", "--first-parent", "--reverse", ...range, "--", ...paths]));
  for (const commit of await objects.commits(since.slice(0, MAX_CANDIDATES))) {
    if ((await compareLines(changes, await objects.files(commit), objects)) === "there") return true;
  }
  return false;
}

export async function isAncestor(commit: string, of: string, objects: Objects): Promise<boolean> {
  try {
    await objects.ask(["merge-base", "--is-ancestor", commit, of]);
    return true;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}
