import fs from "node:fs";
import path from "node:path";
import type { Contract } from "@/lib/evidence/contract";
import { attributeEdits, baselineOf, pathsSeenEdited } from "@/lib/evidence/edits";
import { evaluate, needsCommit, needsWork } from "@/lib/evidence/evaluate";
import type { Evidence } from "@/lib/evidence/evidence";
import { matcherOf } from "@/lib/evidence/paths";
import type { Work } from "@/lib/evidence/work";
import { messageOf } from "@/lib/text/words";
import type { Dossier } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import { ifPresent } from "@/server/store/files";
import { checkoutAround } from "./checkout";
import { readDelivery } from "./delivery";
import { Objects } from "./objects";
import { Repository } from "./repository";
import { hashFiles, listFolder, listWorktree } from "./working-files";

/** One look at a project's git and disk, for as many tasks as want it. Take a new one to see later changes. */
export class Observer {
  readonly root: string;
  /** Null for a folder without git. */
  readonly repository: Repository | null;
  readonly #objects: Objects;

  constructor(root: string, objects = new Objects(root)) {
    const checkout = checkoutAround(root);
    this.root = root;
    this.repository = checkout && new Repository(root, checkout, objects);
    this.#objects = objects;
  }

  again(): Observer {
    return new Observer(this.root, this.#objects);
  }

  async evidence(dossier: Dossier, workspace: Workspace): Promise<Evidence> {
    return evaluate(dossier, needsWork(dossier) ? await this.work(dossier, workspace) : null);
  }

  /** Never fails: if git or the disk does, the rows that need them are unknown. */
  async work(dossier: Dossier, workspace: Workspace): Promise<Work> {
    try {
      return this.repository
        ? await workInGit(dossier, workspace, this.repository)
        : await workInFolder(dossier, workspace, this.root);
    } catch (error) {
      return { kind: "unreadable", why: messageOf(error) };
    }
  }

  /** For the ledger. A broken git must not stop a task from being dispatched or blocked; its evidence says so. */
  async tips(): Promise<string[]> {
    return (await this.repository?.tips().catch(() => [])) ?? [];
  }

  /** The do-not-touch files that already differ from git, or all of them without git, as they are now. */
  async baseline(contract: Contract | null, worktree: string): Promise<Record<string, string | null>> {
    if (!contract?.untouched.length) return {};
    const paths = this.repository ? await this.repository.changedPaths(worktree).catch(() => []) : listFolder(worktree);
    return Object.fromEntries(
      await hashFiles(worktree, paths.filter(matcherOf(contract.untouched)), this.repository !== null),
    );
  }
}

async function workInGit(dossier: Dossier, workspace: Workspace, repository: Repository): Promise<Work> {
  const { files = [], untouched = [] } = dossier.contract ?? {};
  const delivery = await readDelivery(dossier, workspace, repository);
  const worktree = delivery.worktree ?? repository.root;
  // A task that owes no commit and reports none delivers the files on disk.
  const git = needsCommit(dossier) ? delivery.git : { ...delivery.git, delivered: null };
  const committed = git.delivered && (await repository.objects.files(git.delivered));

  const seen = new Set(pathsSeenEdited(dossier));
  const isInContract = matcherOf([...files, ...untouched]);
  const changed = delivery.worktree ? await repository.changedPaths(worktree) : [];
  const hashes = await hashFiles(
    worktree,
    changed.filter((file) => seen.has(file) || isInContract(file)),
    true,
  );
  const differing = new Map([...hashes].filter(([file, hash]) => !committed || hash !== (committed.get(file) ?? null)));

  const present = committed
    ? [...committed.keys()]
    : files.length > 0
      ? onDisk(worktree, await listWorktree(worktree), files)
      : [];
  return {
    kind: "read",
    worktree,
    git,
    files: present.filter(matcherOf(files)),
    edits: attributeEdits(differing, worktree, dossier, workspace),
  };
}

async function workInFolder(dossier: Dossier, workspace: Workspace, root: string): Promise<Work> {
  const { files = [], untouched = [] } = dossier.contract ?? {};
  const listing = files.length + untouched.length > 0 ? listFolder(root) : [];
  const guarded = new Set([...listing.filter(matcherOf(untouched)), ...(baselineOf(dossier)?.keys() ?? [])]);
  const edits = attributeEdits(await hashFiles(root, [...guarded], false), root, dossier, workspace);
  return { kind: "read", worktree: root, git: null, files: onDisk(root, listing, files), edits };
}

/** The required files that exist. One that is named in full counts even if git ignores it. */
function onDisk(folder: string, listing: string[], patterns: string[]): string[] {
  const isFile = (file: string): boolean =>
    ifPresent(() => fs.lstatSync(path.join(folder, file)))?.isDirectory() === false;
  return [...new Set([...listing.filter(matcherOf(patterns)), ...patterns])].filter(isFile);
}
