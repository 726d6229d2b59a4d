import { filterEntries } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import { isOver } from "@/lib/tasks/acceptance";
import { recordedCommits } from "@/lib/tasks/landing";
import { lastDelivery } from "@/lib/tasks/session";
import type { Fate } from "@/lib/tasks/workspace";

/** What the ledger says of a task's work. */
export interface RecordedWork {
  name: string;
  /** Newest first. */
  commits: string[];
  /** Its latest landing. */
  landed?: { into: string; to?: string | null };
  /** Where a session's work lies, while that is undecided. */
  folder?: string;
  /** What had become of it when its task was retired. */
  retiredAs?: Fate;
  /** Git did not have its commits when it was last asked. They may come back, so no cache is told. */
  isMissing?: boolean;
}

/** A server asks about every task whenever anything changes, and must not hold all their entries for that. */
const remembered = new WeakMap<Ledger, Memory>();

interface Memory {
  /** Of the ledger, when it was last asked. */
  length: number;
  /** Null for a task whose entries were not read yet, or not since its latest. */
  works: Map<string, RecordedWork | null>;
  /** `works` has every task, oldest first. */
  isWhole: boolean;
}

/** Of some tasks, or of all, oldest first. Those with no commit or snapshot are left out. */
export function recordedWorks(ledger: Ledger, only?: readonly string[]): RecordedWork[] {
  const memory: Memory = remembered.get(ledger) ?? { length: ledger.length, works: new Map(), isWhole: false };
  remembered.set(ledger, memory);
  for (const entry of ledger.latest(ledger.length - memory.length))
    if ("task" in entry) memory.works.set(entry.task, null);
  memory.length = ledger.length;
  if (!only && !memory.isWhole) {
    memory.works = new Map(ledger.tasks().map((name) => [name, memory.works.get(name) ?? null]));
    memory.isWhole = true;
  }
  return (only ?? [...memory.works.keys()]).flatMap((name) => {
    const work = memory.works.get(name) ?? readWork(name, ledger);
    memory.works.set(name, work);
    return work.commits.length > 0 ? work : [];
  });
}

function readWork(name: string, ledger: Ledger): RecordedWork {
  const entries = ledger.about(name);
  const landing = filterEntries("landing", entries).findLast(({ state }) => state === "landed");
  return {
    name,
    commits: recordedCommits(entries),
    landed: landing && { into: landing.into, to: landing.to },
    folder: isOver({ entries }) ? undefined : lastDelivery({ entries })?.worktree,
    retiredAs: filterEntries("task_left", entries.slice(-1))[0]?.retired,
  };
}
