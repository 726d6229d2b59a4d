import { Refusal } from "@/lib/commands/refusal";
import type { GitWork } from "@/lib/evidence/work";
import type { TaskCommit } from "@/lib/workspace/views";
import { type Dossier, subjectOf } from "@/lib/workspace/dossier";
import { describeCommit, patchOf } from "@/server/git/diff";
import type { Context, Handlers } from "./context";

const MOST_PATCH_CHARACTERS = 1_000_000;

export const diffHandlers: Handlers<"task commits" | "task diff"> = {
  async "task commits"({ task }, context) {
    const dossier = subjectOf(context.dossier(task));
    const commits = await commitsOf(dossier, context);
    const described: TaskCommit[] = [];
    for (const owner of ["own", "unattributed"] as const) {
      for (const commit of commits[owner]) {
        described.push(await describeCommit(context.project.root, commit, owner, dossier.contract?.untouched ?? []));
      }
    }
    return described;
  },

  async "task diff"({ task, commit: wanted, path }, context) {
    const dossier = subjectOf(context.dossier(task));
    const { own, unattributed } = await commitsOf(dossier, context);
    const commits = wanted ? [...own, ...unattributed].filter(({ hash }) => hash.startsWith(wanted)) : own.toReversed();
    if (wanted && commits.length === 0)
      throw new Refusal("not_found", `${wanted} is not a commit of ${dossier.task.id}.`);
    let patch = "";
    for (const commit of commits.filter(({ changes }) => !path || changes.some((change) => change.path === path))) {
      if (patch.length <= MOST_PATCH_CHARACTERS) patch += await patchOf(context.project.root, commit, path);
    }
    return { patch: patch.slice(0, MOST_PATCH_CHARACTERS), truncated: patch.length > MOST_PATCH_CHARACTERS };
  },
};

async function commitsOf(
  dossier: Dossier,
  { observer, workspace }: Context,
): Promise<Pick<GitWork, "own" | "unattributed">> {
  const work = await observer.work(dossier, workspace);
  if (work.kind === "unreadable") throw new Refusal("failed", work.why);
  return work.git ?? { own: [], unattributed: [] };
}
