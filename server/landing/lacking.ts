import { shellWord, shortHash } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { listDependencies } from "@/lib/tasks/dependencies";
import { recordedCommits } from "@/lib/tasks/landing";
import { lastDelivery } from "@/lib/tasks/session";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskLink, Workspace } from "@/lib/tasks/workspace";
import type { Repository } from "@/server/git/repository";
import { resolveCommit } from "@/server/git/run";
import { findFates } from "./fates";
import { findOnBranch, readDelivered } from "./on-branch";
import { defaultTarget } from "./target";

/** Accepted work that a task waits for, and that a folder does not hold. */
export interface Lack extends TaskLink {
  /** The branch or commit that brings it. Null for work that was never committed, and has not landed. */
  merge: string | null;
  advice: string;
}

export async function findLacking(
  taskFacts: TaskFacts,
  worktree: string,
  workspace: Workspace,
  repository: Repository,
): Promise<Lack[]> {
  const { objects } = repository;
  const lacks: Lack[] = [];
  for (const { id, name, state } of listDependencies(taskFacts, workspace)) {
    const entries = workspace.ledger.about(name);
    const commits = state === "accepted" ? recordedCommits(entries) : [];
    const work = commits.length > 0 ? await readDelivered(commits, objects) : null;
    if (!work || work.changes.length === 0) continue;

    const hash = await resolveCommit(worktree, "HEAD");
    const [head] = await objects.commits(hash ? [hash] : []);
    if (head && (await findOnBranch(work, head, null, objects)) !== "absent") continue;
    const onDisk = await repository.hashes(
      worktree,
      work.changes.map(([file]) => file),
    );
    const snapshotOf = lastDelivery({ entries })?.worktree;
    // A session's folder holds its work uncommitted, and perhaps edited further.
    const isOnDisk = work.changes.every(([file, before, after]) =>
      snapshotOf === worktree ? onDisk.get(file) !== before : onDisk.get(file) === after,
    );
    if (isOnDisk) continue;

    const into = (await defaultTarget(workspace.settings, repository)) ?? "main";
    const hasLanded = (await findFates(workspace, repository, [name])).get(name) === "landed";
    const merge = hasLanded ? into : snapshotOf ? null : shortHash(work.tip.hash);
    const way = merge ? "Run" : `Ask ADMIN to run \`holdpoint land ${shortId(id)}\`, and then run`;
    const advice = `This folder lacks the work of ${id}, which the task builds on. ${way} \`git merge ${shellWord(merge ?? into)}\` before you start.`;
    lacks.push({ id, name, merge, advice });
  }
  return lacks;
}
