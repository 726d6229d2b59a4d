import fs from "node:fs";
import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { coversFile } from "@/lib/leases/overlap";
import type { Ground, Post, Write } from "@/lib/policy/action";
import type { OthersChange } from "@/lib/policy/breaches";
import { isInProject } from "@/lib/policy/breaches-of-paths";
import { readAction } from "@/lib/policy/read-action";
import { lastRows } from "@/server/agents/tools/tail";
import { logNameOf } from "@/server/store/activity-writer";
import { entriesIn } from "@/server/store/files";
import { ACTIVITY_FOLDER } from "@/server/store/paths";
import { nameOf, postOf, type Roll } from "./roll";

/** Of the days with any activity. */
const DAYS_SEARCHED = 7;

export interface Trace extends OthersChange {
  at: string;
}

/** Who changed and who read a worktree's files. It searches the ends of the latest logs, so history costs nothing. */
export class Traces {
  readonly #folder: string;
  readonly #ground: Ground;
  readonly #agent: string;
  readonly #roll: Roll;

  constructor(root: string, ground: Ground, { agent }: Post, roll: Roll) {
    this.#folder = path.join(root, ACTIVITY_FOLDER);
    this.#ground = ground;
    this.#agent = agent;
    this.#roll = roll;
  }

  /** For each file that is about to be replaced, another agent's change that this one has not read. */
  unseenChanges(writes: readonly Write[]): Trace[] {
    const exists = (file: string): boolean => fs.existsSync(path.join(this.#ground.worktree, file));
    return writes.flatMap(({ path: file, how }) => {
      if (how !== "replace" || !isInProject(file) || !exists(file)) return [];
      const changes = this.#othersChanges([JSON.stringify(file)], (changed) => changed === file);
      return changes.filter(({ at }) => !this.#hasRead(file, at));
    });
  }

  othersChangesUnder(patterns: readonly string[]): Trace[] {
    const inside = patterns.filter(isInProject);
    if (inside.length === 0) return [];
    const isUnder = (file: string): boolean => inside.some((pattern) => coversFile(pattern, file));
    return this.#othersChanges(['"kind":"edit"', '"paths":'], isUnder);
  }

  /** The latest to each file. */
  #othersChanges(needles: string[], isWanted: (file: string) => boolean): Trace[] {
    const latest = new Map<string, Trace>();
    for (const event of needles.flatMap((needle) => [...this.#events("others", needle)])) {
      const by = nameOf(postOf(event.agent, this.#roll));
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
    const ground = { ...this.#ground, cwd: path.join(this.#ground.worktree, event.cwd ?? ".") };
    return readAction({ kind: "shell", command: event.command }, ground, this.#roll.settings).reads;
  }

  *#events(whose: "own" | "others", needle: string): Generator<AgentEvent> {
    const aliases = this.#roll.aliases.filter(([, agent]) => agent === this.#agent).map(([alias]) => alias);
    const own = new Set([this.#agent, ...aliases]);
    const ownLogs = new Set([...own].map(logNameOf));
    const days = entriesIn(this.#folder).map(({ name }) => name);
    for (const day of days.sort().slice(-DAYS_SEARCHED).reverse()) {
      for (const { name } of entriesIn(path.join(this.#folder, day))) {
        if (whose === "own" && !ownLogs.has(name)) continue;
        for (const row of lastRows(path.join(this.#folder, day, name), needle)) {
          const isWanted = own.has(String(row.agent)) === (whose === "own");
          if (isWanted && row.worktree === this.#ground.worktree) yield row as unknown as AgentEvent;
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
