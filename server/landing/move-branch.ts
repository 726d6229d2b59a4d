import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { code, listed } from "@/lib/base/words";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { checkoutAround } from "@/server/git/checkout";
import type { Repository } from "@/server/git/repository";
import { git, gitEnvironment, splitLines } from "@/server/git/run";
import { TreeStore } from "@/server/git/tree-store";
import { entriesIn, ifPresent, readText } from "@/server/system/files";

export interface BranchMove {
  into: string;
  from: string;
  to: string;
}

/** Where the branch is checked out, if it is. */
async function findCheckout(into: string, repository: Repository): Promise<string | undefined> {
  const worktree = (await repository.worktrees()).find(({ line }) => line === into)?.worktree;
  return worktree && checkoutAround(worktree)?.top;
}

/** What of the person's would be overwritten or disturbed by a move. Null if nothing. */
export async function findObstacle(
  { into, from, to }: BranchMove,
  store: TreeStore,
  repository: Repository,
): Promise<string | null> {
  const gitDirs = [
    repository.commonDir,
    ...entriesIn(path.join(repository.commonDir, "worktrees")).map(({ name }) =>
      path.join(repository.commonDir, "worktrees", name),
    ),
  ];
  const rebased = gitDirs.flatMap((dir) =>
    ["rebase-merge", "rebase-apply"].map((name) => ifPresent(() => readText(path.join(dir, name, "head-name")).trim())),
  );
  if (rebased.includes(`refs/heads/${into}`)) return `${code(into)} is being rebased. Finish that first`;
  const top = await findCheckout(into, repository);
  const gitDir = top && checkoutAround(top)?.gitDir;
  if (!top || !gitDir) return null;
  if (["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"].some((name) => fs.existsSync(path.join(gitDir, name))))
    return `A merge is under way in ${code(top)}. Finish it first`;

  const local = new TreeStore(path.join(top, store.prefix), store.objects);
  const working = await local.snapshot(top);
  const differing = async (tree: string): Promise<Set<string>> =>
    new Set((await local.diff(tree, working)).map((change) => change.path));
  const staged = async (tree: string): Promise<Set<string>> =>
    new Set(splitLines(await local.git(["diff-index", "--cached", "-z", "--name-only", "--no-renames", tree]), "\0"));
  const [notOld, notNew, stagedNotOld, stagedNotNew] = [
    await differing(from),
    await differing(to),
    await staged(from),
    await staged(to),
  ];
  const changes = await local.diff(from, to);
  const removed = new Set(changes.filter(({ after }) => !after).map((change) => change.path));
  const inTheWay = changes.filter(({ path: file, before }) => {
    // Git would write over an ignored file, link or folder without a word.
    const isIgnored =
      !before && !notOld.has(file) && (holdsMoreThan(removed, top, file) || lacksFolder(removed, top, file));
    return isIgnored || (notOld.has(file) && notNew.has(file)) || (stagedNotOld.has(file) && stagedNotNew.has(file));
  });
  const files = listed(
    inTheWay.map((change) => code(change.path)),
    10,
  );
  return inTheWay.length > 0 ? `Uncommitted work in ${code(top)} is in the way: ${files}. Commit or stash it` : null;
}

/** Whether a file or a link stands where a new file needs a folder. */
function lacksFolder(removed: ReadonlySet<string>, top: string, file: string): boolean {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
  return folders.some(
    (folder) => !removed.has(folder) && ifPresent(() => fs.lstatSync(path.join(top, folder)))?.isDirectory() === false,
  );
}

/** Whether a new file's place is taken by something other than the files that the move removes. */
function holdsMoreThan(removed: ReadonlySet<string>, top: string, file: string): boolean {
  const stats = ifPresent(() => fs.lstatSync(path.join(top, file)));
  if (!stats?.isDirectory()) return Boolean(stats) && !removed.has(file);
  return entriesIn(path.join(top, file)).some(({ name }) => holdsMoreThan(removed, top, `${file}/${name}`));
}

/**
 * Moves a branch by compare-and-swap, and the files and index of its checkout with it. The ref stays locked meanwhile, so
 * a commit of the person's comes wholly before or after. Cut short, it can be run again. False if the branch had moved.
 */
export async function moveBranch({ into, from, to }: BranchMove, repository: Repository): Promise<boolean> {
  const top = await findCheckout(into, repository);
  const child = spawn("git", ["update-ref", "-m", "holdpoint: land", "--stdin"], {
    cwd: top ?? repository.root,
    env: gitEnvironment(),
    stdio: ["pipe", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  child.stdin.on("error", () => undefined).write(`start\nupdate refs/heads/${into} ${to} ${from}\nprepare\n`);
  let isLocked = false;
  for await (const line of createInterface(child.stdout)) if ((isLocked = line === "prepare: ok")) break;
  child.stdout.resume();
  try {
    if (isLocked && top) await moveFiles(top, from, to);
    if (isLocked) child.stdin.write("commit\n");
  } finally {
    // Without a commit, the end of its input gives the lock up.
    child.stdin.end();
    await closed;
  }
  const hasMoved = isLocked && child.exitCode === 0;
  if (hasMoved && top) await git(top, ["hook", "run", "--ignore-missing", "post-merge", "--", "0"]).catch(() => null);
  return hasMoved;
}

/**
 * Takes back what a move that was cut short left staged. A file is put back too, unless it has been edited since or,
 * as a session's work, was there before.
 */
export async function undoMove(
  { into, from, to }: BranchMove,
  keepsFiles: boolean,
  repository: Repository,
): Promise<void> {
  const top = await findCheckout(into, repository);
  if (!top) return;
  const staged = new Set(await changedNames(top, "diff-index", "--cached", "HEAD"));
  const notNew = new Set(await changedNames(top, "diff-index", "--cached", to));
  const moved = (await changedNames(top, "diff-tree", "-r", from, to)).filter(
    (file) => staged.has(file) && !notNew.has(file),
  );
  if (moved.length === 0) return;
  const edited = new Set(keepsFiles ? moved : await changedNames(top, "diff"));
  const restore = async (files: string[], ...places: string[]): Promise<void> => {
    const args = ["--literal-pathspecs", "restore", ...places, "--pathspec-from-file=-", "--pathspec-file-nul"];
    if (files.length > 0) await git(top, args, files.join("\0"));
  };
  await restore(
    moved.filter((file) => edited.has(file)),
    "--staged",
  );
  await restore(
    moved.filter((file) => !edited.has(file)),
    "--staged",
    "--worktree",
  );
}

async function changedNames(top: string, ...args: string[]): Promise<string[]> {
  return splitLines(await git(top, [...args, "-z", "--name-only", "--no-renames", "--"]), "\0");
}

async function moveFiles(top: string, from: string, to: string): Promise<void> {
  const changed = await changedNames(top, "diff-tree", "-r", from, to);
  // A file that holds its new content already, as a session's does, must be staged for git to accept that.
  const local = new TreeStore(top);
  const notNew = new Set((await local.diff(to, await local.snapshot(top))).map((change) => change.path));
  const ready = changed.filter((file) => !notNew.has(file) && !isBookkeeping(file));
  if (ready.length > 0)
    await git(top, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], `${ready.join("\0")}\0`);
  await git(top, ["update-index", "-q", "--refresh"]).catch(() => null);
  await git(top, ["read-tree", "-m", "-u", from, to]);
}
