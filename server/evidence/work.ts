import fs from "node:fs";
import path from "node:path";
import { pathMatcher } from "@/lib/base/globs";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import type { Work } from "@/lib/evidence/change/work";
import { attributeEdits, claimBaseline, pathsSeenEdited } from "@/lib/tasks/edit-ownership";
import { needsCommit } from "@/lib/tasks/task-change";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { committedDigest, workingDigest } from "@/server/git/content";
import type { Repository } from "@/server/git/repository";
import { inSubmodules } from "@/server/git/status";
import type { TreeFiles } from "@/server/git/tree-files";
import { hashFiles, listWithoutGit, listWorktree } from "@/server/git/working-files";
import { ifPresent, leadsOut } from "@/server/system/files";
import { readDelivery } from "./delivery";
import { findScriptChanges } from "./script-changes";
import { findStrayEdits } from "./stray-edits";

export async function workInGit(taskFacts: TaskFacts, workspace: Workspace, repository: Repository): Promise<Work> {
  const { files = [], untouched = [] } = taskFacts.contract ?? {};
  const delivery = await readDelivery(taskFacts, workspace, repository);
  const worktree = delivery.worktree ?? repository.root;
  // A task that owes no commit and reports none delivers the files on disk.
  const git = needsCommit(taskFacts) ? delivery.git : { ...delivery.git, delivered: null };
  const committed = git.delivered && (await repository.objects.files(git.delivered));

  const seen = new Set(pathsSeenEdited(taskFacts));
  const isInContract = pathMatcher([...files, ...untouched]);
  // Once the author's worktree is gone, the project's own files matter only if they are what is delivered.
  const [changed, contents] = await Promise.all([
    delivery.worktree || !git.delivered ? repository.changedPaths(worktree) : [],
    // Before the hashes below, since it may hash all the changed files in one call.
    deliveredContents(taskFacts, [git.delivered?.hash, git.rewriteOf], worktree, repository),
  ]);
  const hashes = await repository.hashes(
    worktree,
    changed.filter((file) => seen.has(file) || isInContract(file)),
  );
  const differing = new Map([...hashes].filter(([file, hash]) => !committed || hash !== (committed.get(file) ?? null)));

  const listPresent = async (): Promise<string[]> =>
    committed
      ? committed.paths()
      : onDisk(worktree, await repository.once(`files ${worktree}`, () => listWorktree(worktree)), files);
  return {
    kind: "read",
    worktree,
    git,
    files: files.length > 0 ? (await listPresent()).filter(pathMatcher(files)) : [],
    edits: attributeEdits(differing, worktree, taskFacts, workspace),
    strayEdits: committed ? await findStrayEdits({ worktree, committed }, taskFacts, workspace, repository) : [],
    hiddenEdits: committed && delivery.worktree ? await findHiddenEdits(worktree, committed, seen, repository) : [],
    contents,
    scriptChanges: await findScriptChanges(git, worktree, taskFacts, repository),
  };
}

export async function workInFolder(taskFacts: TaskFacts, workspace: Workspace, root: string): Promise<Work> {
  const { files = [], untouched = [] } = taskFacts.contract ?? {};
  const listing = files.length + untouched.length > 0 ? listWithoutGit(root) : [];
  const guarded = new Set([...listing.filter(pathMatcher(untouched)), ...(claimBaseline(taskFacts)?.keys() ?? [])]);
  const edits = attributeEdits(await hashFiles(root, [...guarded], false), root, taskFacts, workspace);
  const contents = await deliveredContents(taskFacts, [], root, null);
  return {
    kind: "read",
    worktree: root,
    git: null,
    files: onDisk(root, listing, files),
    edits,
    strayEdits: [],
    hiddenEdits: [],
    contents,
    scriptChanges: [],
  };
}

async function findHiddenEdits(
  worktree: string,
  committed: TreeFiles,
  seen: ReadonlySet<string>,
  repository: Repository,
): Promise<string[]> {
  const status = await repository.status(worktree);
  const submodules = repository.inProject([...status.submodules.keys()]);
  const moved = status.changed.filter((file) => status.submodules.has(file));
  const changed = new Set(await repository.changedPaths(worktree));
  const isIgnored = (file: string): boolean =>
    !(committed.has(file) || changed.has(file) || isBookkeeping(file) || file.startsWith("../")) &&
    !submodules.some((folder) => file.startsWith(`${folder}/`)) &&
    fs.existsSync(path.join(worktree, file));
  // Once HEAD has moved on, a file that the delivered commit lacks may well be committed.
  const [head] = await repository.objects.commits(status.head ? [status.head] : []);
  const inHead = head && (await repository.objects.files(head));
  const ignored = [...seen].filter((file) => isIgnored(file) && !inHead?.has(file));
  return [...repository.inProject([...status.hidden, ...moved, ...inSubmodules(status, "changed")]), ...ignored];
}

async function deliveredContents(
  { contract, settings }: TaskFacts,
  commits: (string | null | undefined)[],
  worktree: string,
  repository: Repository | null,
): Promise<string[]> {
  if (!contract?.checks.length) return [];
  const committed = commits.flatMap((hash) =>
    hash && repository ? [committedDigest(hash, repository, settings)] : [],
  );
  return Promise.all(
    committed.length > 0 || repository?.isPast ? committed : [workingDigest(worktree, repository, settings)],
  );
}

/** The required files that exist. One that is named in full counts even if git ignores it. */
function onDisk(folder: string, listing: string[], patterns: string[]): string[] {
  const isFile = (file: string): boolean =>
    ifPresent(() => fs.lstatSync(path.join(folder, file)))?.isDirectory() === false &&
    !leadsOut(folder, path.dirname(file));
  return [...new Set([...listing.filter(pathMatcher(patterns)), ...patterns])].filter(isFile);
}
