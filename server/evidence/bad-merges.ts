// Two ways in which a merge goes wrong and every check still passes.
import { leavesConflict } from "@/lib/evidence/change/conflict-markers";
import type { Commit, UndoneWork } from "@/lib/evidence/change/work";
import type { Objects } from "@/server/git/objects";
import { splitLines } from "@/server/git/run";

const MAX_FILES_READ = 50;
const DIFF = ["diff-tree", "-r", "--root", "--relative", "--no-commit-id", "--no-renames", "--no-textconv"];

/** The delivered files in which these commits leave conflict markers. */
export async function findConflicts(own: readonly Commit[], delivered: Commit, objects: Objects): Promise<string[]> {
  const hashes = own.filter(({ changes }) => changes.length > 0).map(({ hash }) => hash);
  if (hashes.length === 0) return [];
  const show = ["show", "--format=", "-m", "-z", "--name-only", ...DIFF.slice(2), "-G^<{7}( |$)"];
  const marked = new Set(splitLines(await objects.ask([...show, ...hashes, "--"]), "\0"));
  const conflicted: string[] = [];
  for (const file of [...marked].slice(0, MAX_FILES_READ)) {
    const touching = own.filter(({ changes }) => changes.some(({ path }) => path === file));
    const parents = await objects.commits(touching.flatMap((commit) => commit.parents));
    const [text = "", ...earlier] = await Promise.all([delivered, ...parents].map((at) => textAt(at, file, objects)));
    // A later commit of the task's must not make the markers look old.
    const before = earlier.filter((version, at) => !version.includes("<<<<<<<") || !isAmong(parents[at], own));
    if (touching.length > 0 && leavesConflict(file, text, before)) conflicted.push(file);
  }
  return conflicted;
}

function isAmong(commit: Commit | undefined, commits: readonly Commit[]): boolean {
  return commits.some(({ hash }) => hash === commit?.hash);
}

async function textAt(commit: Commit, file: string, objects: Objects): Promise<string> {
  const blob = await objects.blobAt(commit, file);
  return blob ? objects.text(blob) : "";
}

/** Where the task takes back, line for line, what others merged into its base while it was open. */
export async function findUndoneWork(
  own: readonly Commit[],
  merged: readonly Commit[],
  [base, delivered]: [base: string, delivered: string],
  objects: Objects,
): Promise<UndoneWork[]> {
  const touched = new Set(own.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const isRevertedOnPurpose = ({ hash }: Commit): boolean => own.some(({ message }) => message.includes(hash));
  const suspects = merged
    .filter((commit) => commit.parents.length === 1 && !isRevertedOnPurpose(commit))
    .flatMap((commit) => commit.changes.flatMap(({ path }) => (touched.has(path) ? [{ commit, path }] : [])));
  const undone: UndoneWork[] = [];
  for (const { commit, path } of suspects.slice(0, MAX_FILES_READ)) {
    const ours = await listHunks(base, delivered, path, objects);
    const reverse = await listHunks(commit.hash, `${commit.hash}^`, path, objects);
    if (reverse.length > 0 && reverse.every((hunk) => ours.includes(hunk))) undone.push({ commit: commit.hash, path });
  }
  return undone;
}

/** Without their line numbers. A binary file's change is one hunk: the hashes of its two sides. */
async function listHunks(from: string, to: string, path: string, objects: Objects): Promise<string[]> {
  const patch = await objects.ask([...DIFF, "-U0", "--full-index", from, to, "--", `:(literal)${path}`]);
  const [head = "", ...hunks] = patch.split(/^@@ .*\n/m);
  return hunks.length > 0 ? hunks : (head.match(/^index \S+/m) ?? []);
}
