import { idOf } from "@/lib/fcop/names";
import type { ParsedInputOf } from "@/lib/commands/table";
import { narrowed } from "@/lib/packages/narrow";
import { pastAssessment } from "@/lib/replay/past-evidence";
import type { Recording } from "@/lib/replay/recording";
import { Chronology, workspaceAt } from "@/lib/replay/rewind";
import { shortHash } from "@/lib/text/words";
import { detailOf } from "@/lib/workspace/derive";
import { dossierOf } from "@/lib/workspace/dossier";
import type { TaskDetail } from "@/lib/workspace/views";
import type { Context } from "@/server/commands/context";
import { recordingOf } from "@/server/commands/replay";
import { describeCommit, patchOf } from "@/server/git/diff";

const MOST_FILES_IN_A_COMMIT = 2000;

export interface Gathered {
  recording: Recording;
  tasks: TaskDetail[];
  /** What is left out, and why. */
  notes: string[];
}

/** All that a package tells, with each task as it stands at the span's end. */
export async function gather(scope: ParsedInputOf<"package">, context: Context): Promise<Gathered> {
  const { workspace, observer, project } = context;
  const whole = recordingOf(scope, context);
  const recording = scope.task ? whole : narrowed(whole);
  const notes = recording.truncated ? ["The oldest activity is left out. Export a shorter span to get it."] : [];
  const then = scope.until ? workspaceAt(recording, new Chronology(recording), recording.to) : null;
  const tasks: TaskDetail[] = [];

  for (const task of recording.envelopes.filter((envelope) => envelope.type === "TASK")) {
    const dossier = dossierOf(task, workspace);
    const assessment = await observer.assess(dossier, workspace);
    const [earlier] = then?.envelopes.tasksNamed(task.name) ?? [];
    const past = then && earlier && dossierOf(earlier, then);
    tasks.push(past ? detailOf(past, pastAssessment(past), then) : detailOf(dossier, assessment, workspace));
    if (dossier.original) continue;

    const work = await observer.work(dossier, workspace);
    if (work.kind === "unreadable") notes.push(`The commits of ${idOf(task.name)} are left out: ${work.why}`);
    const diffs: Recording["diffs"][string] = [];
    for (const commit of (work.kind === "read" && work.git?.own) || []) {
      const described = await describeCommit(project.root, commit, "own", dossier.contract?.untouched ?? []);
      if (described.at > recording.to) continue;
      const paths = commit.changes.slice(0, MOST_FILES_IN_A_COMMIT).map(({ path }) => path);
      if (paths.length < commit.changes.length)
        notes.push(`The patch of ${shortHash(commit.hash)} stops at ${MOST_FILES_IN_A_COMMIT} files.`);
      const patches: [string, string][] = [];
      for (const path of paths) patches.push([path, await patchOf(project.root, commit, path)]);
      diffs.push({ ...described, patches: Object.fromEntries(patches) });
    }
    recording.diffs[task.name] = diffs;
  }
  return { recording, tasks: tasks.sort((a, b) => a.name.localeCompare(b.name)), notes };
}
