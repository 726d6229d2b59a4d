import { isDeepStrictEqual } from "node:util";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { StateChange } from "@/lib/views/state";
import { toCard } from "@/lib/views/tasks/card";
import type { TaskCard } from "@/lib/views/tasks/views";
import type { Project } from "@/server/store/project";
import type { LiveEvidence } from "./live-evidence";

/** The cards that the pages hold. Only those that were touched are derived again. */
export class LiveCards {
  readonly #project: Project;
  readonly #evidence: LiveEvidence;
  /** By path. */
  readonly #cards = new Map<string, TaskCard>();
  readonly #touched = new Set<string>();

  constructor(project: Project, evidence: LiveEvidence) {
    this.#project = project;
    this.#evidence = evidence;
  }

  get all(): TaskCard[] {
    return [...this.#cards.values()];
  }

  touch(files: Iterable<{ path: string }>): void {
    for (const { path } of files) this.#touched.add(path);
  }

  touchNamed(task: string): void {
    this.touch(this.#project.workspace.envelopes.tasksNamed(task));
  }

  touchInbox(): void {
    this.touch([...this.#cards.values()].filter(({ stage }) => stage === "inbox"));
  }

  /** What became of the cards that were touched since the last call. */
  changes(): StateChange[] {
    const { workspace } = this.#project;
    const paths = [...this.#touched];
    this.#touched.clear();
    return paths.flatMap((path): StateChange[] => {
      const envelope = workspace.envelopes.at(path);
      if (envelope?.type !== "TASK") return this.#cards.delete(path) ? [{ type: "task_removed", path }] : [];
      const taskFacts = gatherTaskFacts(envelope, workspace);
      const task = toCard(taskFacts, this.#evidence.of(taskFacts), workspace);
      if (isDeepStrictEqual(task, this.#cards.get(path))) return [];
      this.#cards.set(path, task);
      return [{ type: "task", task }];
    });
  }
}
