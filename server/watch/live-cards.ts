import { isDeepStrictEqual } from "node:util";
import { idFromName } from "@/lib/fcop/names";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { StateChange } from "@/lib/views/state";
import { toCard } from "@/lib/views/tasks/card";
import type { TaskCard, WorkspaceInfo } from "@/lib/views/tasks/views";
import type { Project } from "@/server/store/project";
import type { Place } from "./earlier-tasks";
import type { LiveEvidence } from "./live-evidence";

/** More would hold up a live change, and could be more than a page is allowed to fall behind. */
const FINISHED_AT_ONCE = 400;

/** The cards that the pages hold. Only those that were touched are derived again. */
export class LiveCards {
  readonly #project: Project;
  readonly #evidence: LiveEvidence;
  /** By path. */
  readonly #cards = new Map<string, TaskCard>();
  /** Those in active or review, by path. */
  readonly #underWay = new Map<string, TaskCard>();
  readonly #touched = new Set<string>();
  /** The earlier tasks that have had no card since the start, by path. */
  #unread = new Map<string, Place>();

  constructor(project: Project, evidence: LiveEvidence) {
    this.#project = project;
    this.#evidence = evidence;
  }

  get all(): TaskCard[] {
    return [...this.#cards.values()];
  }

  get underWay(): TaskCard[] {
    return [...this.#underWay.values()];
  }

  get unread(): WorkspaceInfo["unread"] {
    if (this.#unread.size === 0) return undefined;
    const counts: Partial<Record<Place, number>> = {};
    for (const stage of this.#unread.values()) counts[stage] = (counts[stage] ?? 0) + 1;
    return counts;
  }

  /** The last call of `changes` left some for the next. */
  get hasMore(): boolean {
    return this.#touched.size > 0;
  }

  /** These get no card until they are released. */
  holdBack(tasks: ReadonlyMap<string, Place>): void {
    this.#unread = new Map(tasks);
  }

  /** The next `changes` must follow at once, since they are no longer counted as unread. */
  release(paths: readonly string[]): void {
    for (const path of paths) if (this.#unread.delete(path)) this.#touched.add(path);
  }

  touch(files: Iterable<{ path: string }>): void {
    for (const { path } of files) this.#touched.add(path);
  }

  touchNamed(task: string): void {
    this.touch(this.#project.workspace.envelopes.listedUnder(idFromName(task)).filter(({ name }) => name === task));
  }

  touchInbox(): void {
    this.touch([...this.#cards.values()].filter(({ stage }) => stage === "inbox"));
  }

  /** What became of the cards that were touched since the last call. */
  changes(): StateChange[] {
    const { workspace } = this.#project;
    return this.#takeTouched().flatMap((path): StateChange[] => {
      const envelope = workspace.envelopes.at(path);
      this.#underWay.delete(path);
      if (envelope?.type !== "TASK") return this.#cards.delete(path) ? [{ type: "task_removed", path }] : [];
      const taskFacts = gatherTaskFacts(envelope, workspace);
      const task = toCard(taskFacts, this.#evidence.of(taskFacts), workspace);
      if (!task.retired && (task.stage === "active" || task.stage === "review")) this.#underWay.set(path, task);
      if (isDeepStrictEqual(task, this.#cards.get(path))) return [];
      this.#cards.set(path, task);
      return [{ type: "task", task }];
    });
  }

  #takeTouched(): string[] {
    const paths: string[] = [];
    let finished = 0;
    for (const path of this.#touched) {
      const card = this.#cards.get(path);
      const canWait = card && (card.retired || !["inbox", "active", "review"].includes(card.stage));
      if (canWait && ++finished > FINISHED_AT_ONCE) continue;
      this.#touched.delete(path);
      if (!this.#unread.has(path)) paths.push(path);
    }
    return paths;
  }
}
