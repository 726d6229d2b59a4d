import { pathMatcher } from "@/lib/base/globs";
import { errorMessage } from "@/lib/base/words";
import type { Contract } from "@/lib/evidence/change/contract";
import type { Work } from "@/lib/evidence/change/work";
import type { Evidence } from "@/lib/evidence/evidence";
import { type Assessment, needsWork, NO_WORK, assessTask } from "@/lib/tasks/assess";
import { lastDelivery } from "@/lib/tasks/session";
import { type TaskFacts, subjectTask } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { checkoutAround } from "@/server/git/checkout";
import { Objects } from "@/server/git/objects";
import { Repository } from "@/server/git/repository";
import { hashFiles, listWithoutGit } from "@/server/git/working-files";
import { workInSnapshot } from "./session-work";
import { workInFolder, workInGit } from "./work";

const MAX_FIRST_FILES = 500;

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

  async assess(taskFacts: TaskFacts, workspace: Workspace): Promise<Assessment> {
    return assessTask(taskFacts, needsWork(taskFacts) ? await this.work(taskFacts, workspace) : NO_WORK);
  }

  async evidence(taskFacts: TaskFacts, workspace: Workspace): Promise<Evidence> {
    return (await this.assess(taskFacts, workspace)).evidence;
  }

  /** Never fails: if git or the disk does, the rows that need them are unknown. */
  async work(asked: TaskFacts, workspace: Workspace): Promise<Work> {
    const taskFacts = subjectTask(asked);
    const delivery = lastDelivery(taskFacts);
    try {
      if (delivery && this.repository) return await workInSnapshot(delivery, taskFacts, this.repository);
      return this.repository
        ? await workInGit(taskFacts, workspace, this.repository)
        : await workInFolder(taskFacts, workspace, this.root);
    } catch (error) {
      return { kind: "unreadable", why: errorMessage(error) };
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
    const paths = repository ? await repository.changedPaths(worktree).catch(() => []) : listWithoutGit(worktree);
    const nearest = lacksHistory ? paths.toSorted((a, b) => pathDepth(a) - pathDepth(b)).slice(0, MAX_FIRST_FILES) : [];
    const kept = new Set([...paths.filter(pathMatcher(untouched)), ...nearest]);
    return Object.fromEntries(await hashFiles(worktree, [...kept], repository !== null));
  }
}

function pathDepth(file: string): number {
  return file.split("/").length;
}
