import { Refusal } from "@/lib/base/refusal";
import type { GitWork } from "@/lib/evidence/change/work";
import { type TaskFacts, subjectTask } from "@/lib/tasks/task-facts";
import type { TaskCommit } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";
import { describeCommit, readPatch } from "@/server/git/diff";
import type { Handlers } from "./define";

const MAX_PATCH_CHARACTERS = 1_000_000;

export const diffHandlers: Handlers<"task commits" | "task diff"> = {
  async "task commits"({ task }, context) {
    const taskFacts = subjectTask(context.taskFacts(task));
    const commits = await readTaskCommits(taskFacts, context);
    const described: TaskCommit[] = [];
    for (const owner of ["own", "unattributed"] as const) {
      for (const commit of commits[owner]) {
        described.push(await describeCommit(context.project.root, commit, owner, taskFacts.contract?.untouched ?? []));
      }
    }
    return described;
  },

  async "task diff"({ task, commit: wanted, path }, context) {
    const taskFacts = subjectTask(context.taskFacts(task));
    const { own, unattributed } = await readTaskCommits(taskFacts, context);
    const commits = wanted ? [...own, ...unattributed].filter(({ hash }) => hash.startsWith(wanted)) : own.toReversed();
    if (wanted && commits.length === 0)
      throw new Refusal("not_found", `${wanted} is not a commit of ${taskFacts.task.id}.`);
    let patch = "";
    for (const commit of commits.filter(({ changes }) => !path || changes.some((change) => change.path === path))) {
      if (patch.length <= MAX_PATCH_CHARACTERS) patch += await readPatch(context.project.root, commit, path);
    }
    return { patch: patch.slice(0, MAX_PATCH_CHARACTERS), truncated: patch.length > MAX_PATCH_CHARACTERS };
  },
};

async function readTaskCommits(
  taskFacts: TaskFacts,
  { observer, workspace }: Context,
): Promise<Pick<GitWork, "own" | "unattributed">> {
  const work = await observer.work(taskFacts, workspace);
  if (work.kind === "unreadable") throw new Refusal("failed", work.why);
  return work.git ?? { own: [], unattributed: [] };
}
