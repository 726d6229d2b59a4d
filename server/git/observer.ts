import type { Contract } from "@/lib/evidence/contract";
import { type Assessment, evaluate, needsWork, NO_WORK } from "@/lib/evidence/evaluate";
import type { Evidence } from "@/lib/evidence/evidence";
import { matcherOf } from "@/lib/evidence/paths";
import type { Work } from "@/lib/evidence/work";
import { messageOf } from "@/lib/text/words";
import { type Dossier, subjectOf } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import { checkoutAround } from "./checkout";
import { Objects } from "./objects";
import { Repository } from "./repository";
import { workInFolder, workInGit } from "./work";
import { hashFiles, listFolder } from "./working-files";

const MOST_FIRST_FILES = 500;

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

  async assess(dossier: Dossier, workspace: Workspace): Promise<Assessment> {
    return evaluate(dossier, needsWork(dossier) ? await this.work(dossier, workspace) : NO_WORK);
  }

  async evidence(dossier: Dossier, workspace: Workspace): Promise<Evidence> {
    return (await this.assess(dossier, workspace)).evidence;
  }

  /** Never fails: if git or the disk does, the rows that need them are unknown. */
  async work(asked: Dossier, workspace: Workspace): Promise<Work> {
    const dossier = subjectOf(asked);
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

  /**
   * The do-not-touch files that already differ from git, or all of them without git, as they are now. Before a
   * repository's first commit, also the files nearest the top, since the checks' scripts are among them.
   */
  async baseline(contract: Contract | null, worktree: string): Promise<Record<string, string | null>> {
    const { repository } = this;
    const { untouched = [], checks = [] } = contract ?? {};
    const lacksHistory = checks.length > 0 && repository !== null && (await this.tips()).length === 0;
    if (untouched.length === 0 && !lacksHistory) return {};
    const paths = repository ? await repository.changedPaths(worktree).catch(() => []) : listFolder(worktree);
    const nearest = lacksHistory ? paths.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, MOST_FIRST_FILES) : [];
    const kept = new Set([...paths.filter(matcherOf(untouched)), ...nearest]);
    return Object.fromEntries(await hashFiles(worktree, [...kept], repository !== null));
  }
}

function depthOf(file: string): number {
  return file.split("/").length;
}
