import type { Work } from "@/lib/evidence/change/work";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { isFinished } from "@/lib/fcop/folders";
import type { Recording, WorkAt } from "@/lib/history/replay/recording";
import { Chronology, workspaceAt } from "@/lib/history/replay/rewind";
import { filterEntries, type LedgerEntry } from "@/lib/ledger/entry";
import { isOver } from "@/lib/tasks/acceptance";
import { needsWork } from "@/lib/tasks/assess";
import { witnessedCommits } from "@/lib/tasks/commit-ownership";
import { LONGEST_COMMAND_MS } from "@/lib/tasks/event-evictor";
import { findTaskFacts, gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import type { Context } from "@/server/context/context";
import { workInGit } from "@/server/evidence/work";
import { checkoutAround } from "@/server/git/checkout";
import { PastRepository } from "@/server/git/past-repository";
import { readReflogs, type Reflogs } from "@/server/git/reflog";

/** Each costs several calls of git. The tasks that changed last are served first, each from its end. */
const MAX_LOOKS = 150;
/** Of the entries that name no task, those that bear on whose a commit or an edit is. */
const READ_WITH_GIT = new Set<LedgerEntry["type"]>(["alias", "connection"]);

/**
 * What git said of each task, at every moment at which that may have changed. `whole` holds the other tasks too, since
 * they decide whose a commit is. A recording that `isToNow` ends with what git and the disk say now.
 */
export async function readPastWork(
  recording: Recording,
  whole: Recording,
  isToNow: boolean,
  context: Context,
): Promise<Recording["work"]> {
  const { observer, workspace, project } = context;
  const { repository } = observer;
  const checkout = checkoutAround(project.root);
  const reflogs = repository && (await readReflogs(repository).catch(() => null));
  const chronology = new Chronology(whole);
  const settled = new Map(chronology.envelopes.all("TASK").map((task) => [task, chronology.settledAt(task)]));
  const tasks = recording.envelopes
    .filter((envelope) => envelope.type === "TASK")
    .sort((a, b) => (settled.get(b) ?? "").localeCompare(settled.get(a) ?? ""))
    .map((task) => gatherTaskFacts(task, workspace))
    .filter((taskFacts) => !taskFacts.original && needsWork(taskFacts));

  const work: Recording["work"] = {};
  let looks = 0;
  for (const taskFacts of tasks) {
    const { name, stage } = taskFacts.task;
    const isOpen = stage === "active" || stage === "review";
    if (looks >= MAX_LOOKS && !isOpen) continue;
    looks++;
    const present = withoutOthersWords(await observer.work(taskFacts, workspace));
    const timeline: WorkAt[] = isToNow ? [{ at: recording.to, work: present, isWhole: true }] : [];
    work[name] = timeline;
    if (!repository) {
      if (present.kind === "read") timeline.unshift({ at: taskFacts.created.at, work: withoutDisk(present) });
      continue;
    }
    if (!reflogs || !checkout) continue;

    const birthplaces = await repository.birthplaces().catch(() => null);
    const deletedTips = stillDelivered(present).filter(
      (hash) => !reflogs.branches.has(`refs/heads/${birthplaces?.get(hash)?.line}`),
    );
    const beside = [...settled].flatMap(([task, at]) =>
      at >= taskFacts.created.at || task.name === name || !isFinished(task) ? task : [],
    );
    const around = narrowedTo(beside, taskFacts, whole, chronology);
    for (const at of momentsOf(taskFacts, reflogs, recording).reverse()) {
      if (looks++ >= MAX_LOOKS) break;
      const then = workspaceAt(around, chronology, at);
      const pastFacts = findTaskFacts(name, then);
      const past = new PastRepository(repository, checkout, reflogs, at, deletedTips);
      // Git may have dropped a commit that nothing reaches. What came before is then not recorded.
      const seen = pastFacts && (await workInGit(pastFacts, then, past).catch(() => null));
      if (!seen) break;
      timeline.unshift({ at, work: withoutDisk(withoutOthersWords(seen)) });
    }
  }
  return work;
}

/** Each look builds a workspace, and tasks that were finished before another began have no say in its commits. */
function narrowedTo(
  tasks: TaskEnvelope[],
  { created, periods }: TaskFacts,
  whole: Recording,
  { envelopes }: Chronology,
): Recording {
  const names = new Set(tasks.map(({ name }) => name));
  const isKept = (task: string): boolean => names.has(task) || envelopes.tasksNamed(task).length === 0;
  const [begun = ""] = [created.at, ...periods.map(({ from }) => from.at)].sort();
  // A late claim reaches back to any commit.
  const start = periods.some(({ since }) => since)
    ? ""
    : new Date(Date.parse(begun) - LONGEST_COMMAND_MS).toISOString();
  return {
    ...whole,
    envelopes: tasks.flatMap((task) => [task, ...envelopes.findReports(task)]),
    entries: whole.entries.filter((entry) => ("task" in entry ? isKept(entry.task) : READ_WITH_GIT.has(entry.type))),
    events: whole.events.filter(({ at }) => at >= start),
  };
}

function stillDelivered(work: Work): string[] {
  const git = work.kind === "read" ? work.git : null;
  return git ? [...git.own.map(({ hash }) => hash), ...(git.rewriteOf ? [git.rewriteOf] : [])] : [];
}

/** A commit that is not known to be the task's may be another's. No row reads its message. */
function withoutOthersWords(work: Work): Work {
  if (work.kind !== "read" || !work.git) return work;
  const unattributed = work.git.unattributed.map((commit) => ({ ...commit, message: "" }));
  return { ...work, git: { ...work.git, unattributed } };
}

/** With no commit delivered, these were read from today's files. */
function withoutDisk(work: Work): Work {
  return work.kind === "read" && !work.git?.delivered ? { ...work, files: [], edits: [], contents: [] } : work;
}

/** Oldest first, from the last one before the span. */
function momentsOf(taskFacts: TaskFacts, { heads, branches }: Reflogs, { from, to }: Recording): string[] {
  const { entries, created } = taskFacts;
  const end = isOver(taskFacts) ? (entries.at(-1)?.at ?? to) : to;
  const worktrees = [...filterEntries("task_claimed", entries), ...filterEntries("report", entries)];
  const witnessed = new Set(witnessedCommits(taskFacts));
  const times = [
    created.at,
    ...[...worktrees, ...filterEntries("judgment", entries)].map(({ at }) => at),
    ...worktrees
      .flatMap(({ worktree }) => heads.get(worktree)?.filter(({ at }) => created.at <= at && at <= end) ?? [])
      .map(({ at }) => at),
    // A ref that leaves one of its commits may leave it unreachable.
    ...[...heads.values(), ...branches.values()].flatMap((moves) =>
      moves.filter((_, index) => witnessed.has(moves[index - 1]?.hash ?? "")).map(({ at }) => at),
    ),
  ];
  const sorted = [...new Set(times)].filter((at) => created.at <= at && at <= to).sort();
  return sorted.slice(
    Math.max(
      0,
      sorted.findLastIndex((at) => at <= from),
    ),
  );
}
