import { shortHash } from "@/lib/base/words";
import type { Work } from "@/lib/evidence/change/work";
import { idFromName } from "@/lib/fcop/names";
import { narrowed } from "@/lib/history/packages/narrow";
import { pastAssessment } from "@/lib/history/replay/past-evidence";
import type { Recording } from "@/lib/history/replay/recording";
import { Chronology, workspaceAt } from "@/lib/history/replay/rewind";
import { filterEntries } from "@/lib/ledger/entry";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import { toTaskDetail } from "@/lib/views/tasks/derive";
import type { TaskDetail, TaskDiff } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";
import { maskHunks, readTaskDiff } from "@/server/evidence/task-diff";
import { describeCommit, readPatch } from "@/server/git/diff";
import { type Scope, buildRecording } from "./recording";

const MAX_FILES_IN_A_COMMIT = 2000;
const MAX_DELIVERIES = 5;

export interface Gathered {
  recording: Recording;
  tasks: TaskDetail[];
  /** What is left out, and why. */
  notes: string[];
}

/** All that a package tells, with each task as it stands at the span's end. */
export async function gather(scope: Scope, context: Context): Promise<Gathered> {
  const { workspace, observer, project } = context;
  const recording = await buildRecording(scope, context, scope.task ? undefined : narrowed);
  const notes = recording.truncated ? ["The oldest activity is left out. Export a shorter span to get it."] : [];
  const then = scope.until ? workspaceAt(recording, new Chronology(recording), recording.to) : null;
  const tasks: TaskDetail[] = [];

  for (const task of recording.envelopes.filter((envelope) => envelope.type === "TASK")) {
    const taskFacts = gatherTaskFacts(task, workspace);
    const assessment = await observer.assess(taskFacts, workspace);
    const [earlier] = then?.envelopes.tasksNamed(task.name) ?? [];
    const past = then && earlier && gatherTaskFacts(earlier, then);
    tasks.push(
      past
        ? toTaskDetail(past, pastAssessment(past, recording, recording.to), then)
        : toTaskDetail(taskFacts, assessment, workspace),
    );
    if (taskFacts.original) continue;

    const work = await observer.work(taskFacts, workspace);
    if (work.kind === "unreadable") notes.push(`The commits of ${idFromName(task.name)} are left out: ${work.why}`);
    const diffs: Recording["diffs"][string] = [];
    for (const commit of (work.kind === "read" && work.git?.own) || []) {
      const described = await describeCommit(project.root, commit, "own", taskFacts.contract?.untouched ?? []);
      if (described.at > recording.to) continue;
      const paths = commit.changes.slice(0, MAX_FILES_IN_A_COMMIT).map(({ path }) => path);
      if (paths.length < commit.changes.length)
        notes.push(`The patch of ${shortHash(commit.hash)} stops at ${MAX_FILES_IN_A_COMMIT} files.`);
      const patches: [string, string][] = [];
      for (const path of paths) patches.push([path, await readPatch(project.root, commit, path)]);
      diffs.push({ ...described, patches: Object.fromEntries(patches) });
    }
    recording.diffs[task.name] = diffs;
    if (work.kind === "read")
      (recording.changes ??= {})[task.name] = await diffsOfDeliveries(taskFacts, work, recording, context);
  }
  return { recording, tasks: tasks.sort((a, b) => a.name.localeCompare(b.name)), notes };
}

async function diffsOfDeliveries(
  taskFacts: TaskFacts,
  now: Work,
  recording: Recording,
  { observer }: Context,
): Promise<TaskDiff[]> {
  const { repository } = observer;
  if (!repository) return [];
  const timeline = recording.work[taskFacts.task.name] ?? [];
  const delivered = new Set(timeline.flatMap(({ work }) => (work.kind === "read" && work.git?.delivered?.hash) || []));
  const diffs: TaskDiff[] = [];
  const findings = filterEntries("proof", taskFacts.entries).flatMap((proof) => proof.findings);
  for (const to of [...delivered].slice(-MAX_DELIVERIES)) {
    // A delivery that git has since dropped is left out.
    const diff = await readTaskDiff(taskFacts, now, { to, findings }, repository).catch(() => null);
    if (!diff) continue;
    await maskHunks(diff, repository.root);
    diffs.push(diff);
  }
  return diffs;
}
