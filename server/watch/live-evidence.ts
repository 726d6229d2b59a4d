import type { Work } from "@/lib/evidence/change/work";
import { watchedPaths } from "@/lib/evidence/evaluate";
import type { Evidence } from "@/lib/evidence/evidence";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { needsWork, NO_WORK, assessTask } from "@/lib/tasks/assess";
import { type TaskFacts, gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { readFates } from "@/server/commands/fates";
import type { Observer } from "@/server/evidence/observer";
import type { Project } from "@/server/store/project";
import { coalesced } from "./coalesce";
import { WorkWatcher } from "./work-watcher";

const GATHER_MS = 16;

/** Keeps git's and the disk's facts for the open tasks, and reads them again when they may have changed. */
export class LiveEvidence {
  /** While it is set, git is asked only what became of the tasks that this names. */
  shown: (() => string[]) | null = null;
  readonly #project: Project;
  readonly #observer: Observer;
  readonly #onRead: (task: string) => void;
  readonly #watcher: WorkWatcher;
  /** By task name, so that they outlast a move. */
  readonly #work = new Map<string, Work>();
  /** What each card was last told. A command may have changed the project's own copy since. */
  #landings = new Map<string, string>();
  readonly #open = new Set<string>();
  readonly #stale = new Set<string>();
  #areLandingsStale = true;
  #readingLandings = Promise.resolve();
  readonly #schedule = coalesced(GATHER_MS, () => this.#readStale());

  constructor(project: Project, observer: Observer, onRead: (task: string) => void) {
    this.#project = project;
    this.#observer = observer;
    this.#onRead = onRead;
    this.#watcher = new WorkWatcher(project.root, () => this.invalidate());
  }

  /** From the facts last read. Null for a task that is not open, or not yet read. */
  of(taskFacts: TaskFacts): Evidence | null {
    const { name } = taskFacts.task;
    if (!isOpen(taskFacts, this.#project.workspace)) return null;
    if (!needsWork(taskFacts)) return assessTask(taskFacts, NO_WORK).evidence;
    if (!this.#open.has(name)) {
      this.#open.add(name);
      this.invalidate([name]);
    }
    const work = this.#work.get(name);
    return work ? assessTask(taskFacts, work).evidence : null;
  }

  /** With no names, anything may have changed. */
  invalidate(names?: readonly string[]): void {
    const open = names?.filter((name) => this.#open.has(name));
    if (open?.length === 0) return;
    for (const name of open ?? this.#open) this.#stale.add(name);
    this.#areLandingsStale = true;
    this.#schedule();
  }

  /** From now on git is asked what became of every task. It resolves once that is known. */
  async coverAll(): Promise<void> {
    this.shown = null;
    await this.#readLandings(this.#observer.again());
    this.#observer.repository?.objects.forget();
  }

  /** Starts any watcher that is missing, as after `git init`. */
  resume(): void {
    this.#schedule();
  }

  async close(): Promise<void> {
    await this.#schedule.stop();
    await this.#watcher.close();
  }

  async #readStale(): Promise<void> {
    const observer = this.#observer.again();
    const areLandingsStale = this.#areLandingsStale;
    this.#areLandingsStale = false;
    const stale = [...this.#stale];
    this.#stale.clear();
    for (const name of stale) {
      const taskFacts = this.#openTaskFacts(name);
      if (taskFacts) {
        this.#work.set(name, await observer.work(taskFacts, this.#project.workspace));
        this.#onRead(name);
      } else {
        this.#open.delete(name);
        this.#work.delete(name);
      }
    }
    if (areLandingsStale) await this.#readLandings(observer);
    await this.#watcher.watch(this.#watchedPaths());
  }

  /** One after the other, so that an answer about a few tasks never replaces a later one about all. */
  #readLandings(observer: Observer): Promise<void> {
    return (this.#readingLandings = this.#readingLandings
      .catch(() => undefined)
      .then(() => this.#askLandings(observer)));
  }

  async #askLandings(observer: Observer): Promise<void> {
    const only = this.shown?.();
    await readFates({ project: this.#project, observer }, { only, withClashes: true });
    const { fates = [], clashes } = this.#project;
    const told = this.#landings;
    this.#landings = new Map();
    for (const [name, fate] of fates)
      this.#landings.set(name, clashes?.has(name) ? JSON.stringify([fate, clashes.get(name)]) : fate);
    for (const name of new Set([...told.keys(), ...this.#landings.keys()]))
      if (told.get(name) !== this.#landings.get(name)) this.#onRead(name);
  }

  #watchedPaths(): Map<string, Set<string>> {
    const paths = new Map<string, Set<string>>();
    for (const [name, work] of this.#work) {
      const taskFacts = this.#openTaskFacts(name);
      // Throwing a session's work away shows in its files alone.
      const own = taskFacts?.origin === "session" && work.kind === "read" ? (work.git?.delivered?.changes ?? []) : [];
      const wanted = taskFacts ? [...watchedPaths(taskFacts.contract, work), ...own.map(({ path }) => path)] : [];
      if (work.kind !== "read" || wanted.length === 0) continue;
      paths.set(work.worktree, new Set([...(paths.get(work.worktree) ?? []), ...wanted]));
    }
    return paths;
  }

  #openTaskFacts(name: string): TaskFacts | undefined {
    const { workspace } = this.#project;
    return workspace.envelopes
      .tasksNamed(name)
      .map((task) => gatherTaskFacts(task, workspace))
      .find((taskFacts) => isOpen(taskFacts, workspace));
  }
}

function isOpen(taskFacts: TaskFacts, { ledger }: Workspace): boolean {
  const { stage, name } = taskFacts.task;
  if (ledger.retired.has(name)) return false;
  return (stage === "active" || stage === "review") && getAcceptance(taskFacts).acceptance !== "void";
}
