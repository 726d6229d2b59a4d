import fs from "node:fs";
import path from "node:path";
import type { Folders, Assignment, Write } from "@/lib/activity/action";
import type { AgentEvent } from "@/lib/activity/event";
import type { OthersChange } from "@/lib/guard/policy/breaches";
import { isInProject } from "@/lib/guard/policy/breaches-of-paths";
import { readAction } from "@/lib/guard/policy/read-action";
import { logFileName } from "@/server/store/activity-writer";
import { entriesIn } from "@/server/system/files";
import { ACTIVITY_FOLDER } from "@/server/system/paths";
import { lastRows } from "@/server/tools/shared/tail";
import type { GuardState } from "./rebuild";
import { agentName, findAssignment } from "./state";

/** Of the days with any activity. */
const DAYS_SEARCHED = 7;

export interface Trace extends OthersChange {
  at: string;
}

/** Who changed and who read a worktree's files. It searches the ends of the latest logs, so history costs nothing. */
export class Traces {
  readonly #folder: string;
  readonly #folders: Folders;
  readonly #agent: string;
  readonly #guardState: GuardState;

  constructor(root: string, folders: Folders, { agent }: Assignment, guardState: GuardState) {
    this.#folder = path.join(root, ACTIVITY_FOLDER);
    this.#folders = folders;
    this.#agent = agent;
    this.#guardState = guardState;
  }

  /** For each file that is about to be replaced, another agent's change that this one has not read. */
  unseenChanges(writes: readonly Write[]): Trace[] {
    const exists = (file: string): boolean => fs.existsSync(path.join(this.#folders.worktree, file));
    return writes.flatMap(({ path: file, how }) => {
      if (how !== "replace" || !isInProject(file) || !exists(file)) return [];
      const changes = this.#othersChanges([JSON.stringify(file)], (changed) => changed === file);
      return changes.filter(({ at }) => !this.#hasRead(file, at));
    });
  }

  /** Of every agent, in every worktree. A call's start and its end are two events. */
  calls(): AgentEvent[] {
    return ['"kind":"shell"', '"kind":"edit"', '"paths":'].flatMap((needle) => [
      ...this.#eventsAnywhere("all", needle),
    ]);
  }

  /** Null for the agent itself. */
  nameOf(agent: string): string | null {
    const assignment = findAssignment(agent, this.#guardState);
    return assignment.agent === this.#agent ? null : agentName(assignment);
  }

  /** Whether the agent was seen adding that worktree, and nobody else working in it. */
  hasMade(worktree: string): boolean {
    const name = path.basename(worktree);
    const adds = (event: AgentEvent): boolean =>
      event.kind === "shell" && event.exit.kind !== "not_run" && event.command.split(/[\s"'/;&]+/).includes(name);
    if (![...this.#eventsAnywhere("own", "worktree add")].some(adds)) return false;
    return this.#eventsAnywhere("others", `"worktree":${JSON.stringify(worktree)}`).next().done === true;
  }

  /** Whether the agent has read or edited the file as it is now. */
  knows(file: string): boolean {
    const stats = fs.statSync(path.resolve(this.#folders.worktree, file), { throwIfNoEntry: false });
    const since = new Date(stats?.ctimeMs ?? 0).toISOString();
    const edits = this.#events("own", JSON.stringify(file));
    return this.#hasRead(file, since) || [...edits].some(({ kind, at }) => kind === "edit" && at >= since);
  }

  /** The latest to each file. */
  #othersChanges(needles: string[], isWanted: (file: string) => boolean): Trace[] {
    const latest = new Map<string, Trace>();
    for (const event of needles.flatMap((needle) => [...this.#events("others", needle)])) {
      const by = agentName(findAssignment(event.agent, this.#guardState));
      for (const file of filesChangedBy(event)) {
        const isLater = event.at > (latest.get(file)?.at ?? "");
        if (isLater && isWanted(file)) latest.set(file, { path: file, by, at: event.at });
      }
    }
    return [...latest.values()];
  }

  #hasRead(file: string, since: string): boolean {
    for (const event of this.#events("own", JSON.stringify(path.basename(file)).slice(1, -1)))
      if (event.at >= since && this.#filesReadBy(event).includes(file)) return true;
    return false;
  }

  /** Some tools read through their shell alone. */
  #filesReadBy(event: AgentEvent): string[] {
    if (event.kind === "read") return [event.path];
    if (event.kind !== "shell" || event.exit.kind === "not_run") return [];
    const folders = { ...this.#folders, cwd: path.join(this.#folders.worktree, event.cwd ?? ".") };
    return readAction({ kind: "shell", command: event.command }, folders, this.#guardState.settings).reads;
  }

  *#events(whose: "own" | "others", needle: string): Generator<AgentEvent> {
    for (const event of this.#eventsAnywhere(whose, needle)) if (event.worktree === this.#folders.worktree) yield event;
  }

  *#eventsAnywhere(whose: "own" | "others" | "all", needle: string): Generator<AgentEvent> {
    const aliases = this.#guardState.aliases.filter(([, agent]) => agent === this.#agent).map(([alias]) => alias);
    const own = new Set([this.#agent, ...aliases]);
    const ownLogs = new Set([...own].map(logFileName));
    const days = entriesIn(this.#folder).map(({ name }) => name);
    for (const day of days.sort().slice(-DAYS_SEARCHED).reverse()) {
      for (const { name } of entriesIn(path.join(this.#folder, day))) {
        if (whose === "own" && !ownLogs.has(name)) continue;
        for (const row of lastRows(path.join(this.#folder, day, name), needle)) {
          if (whose === "all" || own.has(String(row.agent)) === (whose === "own")) yield row as unknown as AgentEvent;
        }
      }
    }
  }
}

/** What a shell wrote is known from its verdict alone. */
function filesChangedBy(event: AgentEvent): string[] {
  if (event.kind === "edit") return [event.path];
  return event.kind === "shell" && event.exit.kind !== "not_run" ? (event.guard?.paths ?? []) : [];
}
