import { applyPatch, reversePatch, structuredPatch } from "diff";
import type { Commit } from "@/lib/evidence/change/work";
import type { Objects } from "@/server/git/objects";
import { GitError, splitLines } from "@/server/git/run";

const MAX_FILES_READ = 30;
const MAX_CANDIDATES = 30;

/** What a delivery does to one file, as the hashes of its blobs. */
export type BlobChange = [path: string, before: string | null, after: string | null];

export interface Delivered {
  tip: Commit;
  /** The commit before its first. */
  base: Commit | undefined;
  changes: BlobChange[];
}

/** Null where git no longer has it. */
export async function readDelivered(hashes: readonly string[], objects: Objects): Promise<Delivered | null> {
  const full = splitLines(
    await objects
      .ask([
        "rev-list",
        "--no-walk=unsorted",
        "--ignore-missing",
        ...hashes.filter((hash) => /^[0-9a-f]+$/.test(hash)),
        "--",
      ])
      .catch(() => ""),
  );
  const own = await objects.commits(full);
  const [tip] = own;
  if (!tip) return null;
  // Where the trunk was merged in on the way, that is what the work stands on.
  const merged = own.find(({ parents }) => parents.length > 1)?.parents.find((parent) => !full.includes(parent));
  const [base] = await objects.commits([merged ?? own.at(-1)?.parents[0] ?? []].flat());
  const [before, after] = [base && (await objects.files(base)), await objects.files(tip)];
  const paths = new Set(own.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const changes = [...paths].map((path): BlobChange => [path, before?.get(path) ?? null, after.get(path) ?? null]);
  return { tip, base, changes: changes.filter(([, was, is]) => was !== is) };
}

/** Whether a branch holds a change, by merge, squash, rebase or hand, and whether it has taken it back since. */
export async function findOnBranch(
  delivered: Delivered,
  branch: Commit,
  landedAt: string | null,
  objects: Objects,
): Promise<"landed" | "reverted" | "absent"> {
  const { changes, tip } = delivered;
  if (changes.length === 0) return "absent";
  const files = await objects.files(branch);
  const holds = (side: 1 | 2): boolean => changes.every((change) => (files.get(change[0]) ?? null) === change[side]);
  if (holds(2)) return "landed";
  const now = holds(1) ? "undone" : await compareLines(changes, files, objects);
  if (now === "there") return "landed";
  const wasThere =
    (await isAncestor(tip.hash, branch.hash, objects)) ||
    (landedAt !== null && (await isAncestor(landedAt, branch.hash, objects))) ||
    (await wasCopied(delivered, branch, objects));
  return wasThere ? (now === "undone" ? "reverted" : "landed") : "absent";
}

/** For files that others have changed too: the patch can be taken off them, or put on them, or neither. */
async function compareLines(
  changes: BlobChange[],
  files: ReadonlyMap<string, string>,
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
