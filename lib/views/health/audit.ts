import { isEnvelopeEdit } from "@/lib/activity/retention";
import { take } from "@/lib/base/lists";
import { idFromName, parseName } from "@/lib/fcop/names";
import type { News, Problem, Workspace } from "@/lib/tasks/workspace";
import { fileChecker, problemsOfJudgments, withFaults } from "@/lib/views/tasks/problems";
import { driftOf } from "./drift";
import type { HealthFinding } from "./finding";

/** What is wrong in a workspace's files and judgments. Only what was touched is looked at again. */
export class Audit {
  /** Grows whenever something was looked at again. */
  revision = 0;
  /** By path. */
  readonly #ofFiles = new Map<string, Problem[]>();
  readonly #drift = new Map<string, HealthFinding[]>();
  /** By task. */
  readonly #ofJudgments = new Map<string, Problem[]>();
  readonly #staleFiles = new Set<string>();
  readonly #staleTasks = new Set<string>();

  static of(workspace: Workspace): Audit {
    const audit = new Audit();
    workspace.envelopes.values();
    audit.touchAll(workspace);
    audit.settle(workspace);
    return audit;
  }

  get isSettled(): boolean {
    return this.#staleFiles.size + this.#staleTasks.size === 0;
  }

  problems(workspace: Workspace): Problem[] {
    return withFaults(workspace, [...this.#ofFiles.values(), ...this.#ofJudgments.values()].flat());
  }

  drift(): HealthFinding[] {
    return [...this.#drift.values()].flat().sort((a, b) => a.path.localeCompare(b.path));
  }

  /** Takes in what a read of the workspace found. */
  take({ restarted, envelopes: files, entries, events }: News, workspace: Workspace): void {
    const { envelopes, ledger, activity } = workspace;
    if (restarted === "ledger and events") this.touchAll(workspace);
    if (restarted) for (const path of this.#ofFiles.keys()) this.#staleFiles.add(path);
    const tasks = entries.flatMap((entry) => ("task" in entry ? entry.task : []));
    const filed = entries.flatMap((entry) =>
      "report" in entry ? entry.report : "review" in entry ? entry.review : [],
    );
    // Who wrote a file may be known only from an edit that was seen.
    const edited = (restarted ? activity.all() : events).filter(isEnvelopeEdit).map(({ path }) => path);
    const named = [...edited, ...[...tasks, ...filed].map((name) => `${name}.md`)];
    const ids = new Set(
      [...files, ...named.flatMap((path) => parseName(path.replace(/^.*\//, "")) ?? [])].map(({ id }) => id),
    );
    // With a file come its namesakes, and with a task the files that its moves may cite.
    for (const { path } of [...files, ...[...ids].flatMap((id) => envelopes.listedUnder(id))])
      this.#staleFiles.add(path);
    const judged = files.flatMap(({ type, name }) =>
      type === "TASK" ? name : ledger.filing(name).map(({ task }) => task),
    );
    for (const task of [...tasks, ...judged]) this.#staleTasks.add(task);
  }

  /** Judgments are looked at with their task's file, so those whose file is gone must be asked for. */
  touchOrphans({ envelopes, ledger }: Workspace): void {
    for (const task of ledger.tasks())
      if (!envelopes.listedUnder(idFromName(task)).some(({ name }) => name === task)) this.#staleTasks.add(task);
  }

  touchAll({ envelopes, ledger }: Workspace): void {
    for (const { path } of envelopes.listing()) this.#staleFiles.add(path);
    for (const task of [...ledger.tasks(), ...this.#ofJudgments.keys()]) this.#staleTasks.add(task);
  }

  /** Looks again at what was touched, or at so much of it. */
  settle(workspace: Workspace, most = Infinity): void {
    if (!this.isSettled) this.revision++;
    const paths = take(this.#staleFiles, most);
    const problemsAt = paths.length > 0 ? fileChecker(workspace) : () => [];
    for (const path of paths) {
      const envelope = workspace.envelopes.at(path);
      keep(this.#ofFiles, path, envelope ? problemsAt(envelope) : []);
      keep(this.#drift, path, envelope?.type === "TASK" ? driftOf(envelope, workspace) : []);
    }
    for (const task of take(this.#staleTasks, most))
      keep(this.#ofJudgments, task, problemsOfJudgments(task, workspace));
  }
}

function keep<Found>(byKey: Map<string, Found[]>, key: string, found: Found[]): void {
  if (found.length > 0) byKey.set(key, found);
  else byKey.delete(key);
}
