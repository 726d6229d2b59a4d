import fs from "node:fs";
import path from "node:path";
import { attributeEdits, baselineOf, pathsSeenEdited } from "@/lib/evidence/edits";
import { needsCommit } from "@/lib/evidence/evaluate";
import { matcherOf } from "@/lib/evidence/paths";
import type { Work } from "@/lib/evidence/work";
import type { Dossier } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import { ifPresent } from "@/server/store/files";
import { leadsOut } from "@/server/store/links";
import { committedDigest, workingDigest } from "./content";
import { readDelivery } from "./delivery";
import type { Repository } from "./repository";
import { scriptChangesOf } from "./script-changes";
import { hashFiles, listFolder, listWorktree } from "./working-files";

export async function workInGit(dossier: Dossier, workspace: Workspace, repository: Repository): Promise<Work> {
  const { files = [], untouched = [] } = dossier.contract ?? {};
  const delivery = await readDelivery(dossier, workspace, repository);
  const worktree = delivery.worktree ?? repository.root;
  // A task that owes no commit and reports none delivers the files on disk.
  const git = needsCommit(dossier) ? delivery.git : { ...delivery.git, delivered: null };
  const committed = git.delivered && (await repository.objects.files(git.delivered));

  const seen = new Set(pathsSeenEdited(dossier));
  const isInContract = matcherOf([...files, ...untouched]);
  // Once the author's worktree is gone, the project's own files matter only if they are what is delivered.
  const changed = delivery.worktree || !git.delivered ? await repository.changedPaths(worktree) : [];
  // First, since it may hash all the changed files in one call.
  const contents = await deliveredContents(dossier, [git.delivered?.hash, git.rewriteOf], worktree, repository);
  const hashes = await repository.hashes(
    worktree,
    changed.filter((file) => seen.has(file) || isInContract(file)),
  );
  const differing = new Map([...hashes].filter(([file, hash]) => !committed || hash !== (committed.get(file) ?? null)));

  const present = committed
    ? [...committed.keys()]
    : files.length > 0
      ? onDisk(worktree, await repository.once(`files ${worktree}`, () => listWorktree(worktree)), files)
      : [];
  return {
    kind: "read",
    worktree,
    git,
    files: present.filter(matcherOf(files)),
    edits: attributeEdits(differing, worktree, dossier, workspace),
    contents,
    scriptChanges: await scriptChangesOf(git, worktree, dossier, repository),
  };
}

export async function workInFolder(dossier: Dossier, workspace: Workspace, root: string): Promise<Work> {
  const { files = [], untouched = [] } = dossier.contract ?? {};
  const listing = files.length + untouched.length > 0 ? listFolder(root) : [];
  const guarded = new Set([...listing.filter(matcherOf(untouched)), ...(baselineOf(dossier)?.keys() ?? [])]);
  const edits = attributeEdits(await hashFiles(root, [...guarded], false), root, dossier, workspace);
  const contents = await deliveredContents(dossier, [], root, null);
  return {
    kind: "read",
    worktree: root,
    git: null,
    files: onDisk(root, listing, files),
    edits,
    contents,
    scriptChanges: [],
  };
}

async function deliveredContents(
  { contract, settings }: Dossier,
  commits: (string | null | undefined)[],
  worktree: string,
  repository: Repository | null,
): Promise<string[]> {
  if (!contract?.checks.length) return [];
  const committed = commits.flatMap((hash) =>
    hash && repository ? [committedDigest(hash, repository, settings)] : [],
  );
  return Promise.all(committed.length > 0 ? committed : [workingDigest(worktree, repository, settings)]);
}

/** The required files that exist. One that is named in full counts even if git ignores it. */
function onDisk(folder: string, listing: string[], patterns: string[]): string[] {
  const isFile = (file: string): boolean =>
    ifPresent(() => fs.lstatSync(path.join(folder, file)))?.isDirectory() === false &&
    !leadsOut(folder, path.dirname(file));
  return [...new Set([...listing.filter(matcherOf(patterns)), ...patterns])].filter(isFile);
}
