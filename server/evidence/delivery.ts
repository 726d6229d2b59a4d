import type { BadRevision, Commit, GitWork } from "@/lib/evidence/change/work";
import { Graph, toSeconds } from "@/lib/tasks/commit-graph";
import { attributeCommits, witnessedCommits } from "@/lib/tasks/commit-ownership";
import { findLastWorktree } from "@/lib/tasks/edit-ownership";
import { type TaskFacts, doneReport, ownReports } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { newlySkippedIn } from "@/server/git/diff";
import { commitsSince, type Recent, recentAround } from "@/server/git/history";
import type { Objects } from "@/server/git/objects";
import type { Repository } from "@/server/git/repository";
import { commitsNamedBy } from "@/server/git/revisions";
import { findRewrite, withoutEarlierWork } from "@/server/git/rewrites";
import { splitLines } from "@/server/git/run";
import { findConflicts, findUndoneWork } from "./bad-merges";

const MAX_REVISIONS = 100;

interface Delivery {
  git: GitWork;
  /** The author's worktree, or null where it has been removed. */
  worktree: string | null;
}

/** Finds a task's own commits, and the one that it delivers. */
export async function readDelivery(
  taskFacts: TaskFacts,
  workspace: Workspace,
  repository: Repository,
): Promise<Delivery> {
  const lastWorktree = findLastWorktree(taskFacts) ?? repository.root;
  const [worktrees, refs, birthplaces, trunks] = await Promise.all([
    repository.worktrees(),
    repository.refs(),
    repository.birthplaces(toSeconds(taskFacts.created)),
    repository.trunks(),
  ]);
  const existing = (folder: string): string | null =>
    worktrees.find(({ worktree }) => worktree === folder)?.worktree ?? null;

  // The slowest question, and nearly always needed, so git works on it meanwhile.
  if (existing(lastWorktree)) begin(repository.status(lastWorktree));

  const tips = [...refs.map(({ hash }) => hash), ...worktrees.flatMap(({ head }) => head ?? [])];
  const recent = await recentAround(taskFacts.created, tips, repository);
  const revisions = await resolveRevisions(taskFacts, existing(lastWorktree) ?? repository.root, recent);
  const named = new Set([...revisions.values()].flatMap((hashes) => hashes ?? []));
  const reported = new Set([...named, ...witnessedCommits(taskFacts)]);
  const since = await commitsSince(taskFacts.created, tips, [...reported], repository);
  const graph = new Graph(since, taskFacts.created);
  const reachable = graph.ancestry(tips);
  const commits = await withoutEarlierWork(since, taskFacts.created.tips, repository);

  const live = commits.filter(({ hash }) => reachable.has(hash));
  const rewrites = new Map<string, string>();
  for (const lost of commits.filter(({ hash }) => reported.has(hash) && !reachable.has(hash))) {
    const rewrite = await findRewrite(lost, live, commits, graph, repository);
    if (rewrite) rewrites.set(lost.hash, rewrite.hash);
  }

  const { pinned, badRevisions } = latestReported(
    taskFacts,
    revisions,
    commits,
    (hash) => reachable.has(hash) || rewrites.has(hash),
  );
  const folder = (pinned && birthplaces.get(pinned.hash)?.worktree) ?? lastWorktree;
  const author = worktrees.find(({ worktree }) => worktree === folder) ?? {
    worktree: folder,
    line: folder,
    head: null,
  };
  const onRemote = graph.ancestry(refs.filter(({ isRemote }) => isRemote).map(({ hash }) => hash));
  const history = { commits, reachable, onRemote, birthplaces, trunks, author, named, rewrites };
  const { own, unattributed } = attributeCommits(history, taskFacts, workspace);

  const rewrite = pinned && rewrites.get(pinned.hash);
  const delivered = (pinned ? own.find(({ hash }) => hash === (rewrite ?? pinned.hash)) : own[0]) ?? null;
  const { objects } = repository;
  if (delivered) begin(objects.files(delivered));
  const base = delivered && (await newestCommit(graph.foundations([...own, ...unattributed], delivered), objects));
  const beneath = graph.ancestry([base]);
  const merged = commits.filter(({ hash }) => beneath.has(hash));
  const [changesNothing, conflicted, undone, newlySkipped] = await Promise.all([
    delivered !== null && leavesAllAsItWas(delivered, own, repository),
    delivered ? findConflicts(own, delivered, objects) : [],
    delivered && base ? findUndoneWork(own, merged, [base, delivered.hash], objects) : [],
    newlySkippedIn(own, objects),
  ]);
  return {
    git: {
      head: author.head,
      isWorktreeGone: existing(folder) === null,
      own,
      unattributed,
      delivered,
      rewriteOf: rewrite ? pinned.hash : null,
      changesNothing,
      badRevisions,
      base,
      conflicted,
      undone,
      newlySkipped,
    },
    worktree: existing(folder),
  };
}

/** Whoever needs the answer asks again, and hears of a failure then. */
function begin(question: Promise<unknown>): void {
  question.catch(() => undefined);
}

async function resolveRevisions(
  taskFacts: TaskFacts,
  folder: string,
  recent: Recent,
): Promise<Map<string, string[] | null>> {
  const written = new Set(ownReports(taskFacts).flatMap(({ commits }) => commits.slice(0, MAX_REVISIONS)));
  const revisions = new Map<string, string[] | null>();
  for (const revision of written)
    revisions.set(revision, recent.has(revision) ? [revision] : await commitsNamedBy(folder, revision));
  return revisions;
}

/** The newest commit that the standing report names, and each of its revisions that delivers nothing. */
function latestReported(
  taskFacts: TaskFacts,
  revisions: ReadonlyMap<string, string[] | null>,
  commits: Commit[],
  isDelivered: (hash: string) => boolean,
): { pinned: Commit | null; badRevisions: BadRevision[] } {
  const report = doneReport(taskFacts);
  const badRevisions: BadRevision[] = [];
  const good = new Set<Commit>();
  for (const revision of report?.commits ?? []) {
    const hashes = revisions.get(revision);
    const newest = commits.find(({ hash }) => hashes?.includes(hash));
    if (!hashes) badRevisions.push({ revision, why: "missing" });
    else if (newest && isDelivered(newest.hash)) good.add(newest);
    else if (newest) badRevisions.push({ revision, why: "unreachable" });
    // Prose may well mention an older commit without offering it as the work.
    else if (!report?.commitsInProse) badRevisions.push({ revision, why: "earlier" });
  }
  return { pinned: commits.find((commit) => good.has(commit)) ?? null, badRevisions };
}

async function leavesAllAsItWas(delivered: Commit, own: Commit[], { objects }: Repository): Promise<boolean> {
  const [base] = await objects.commits(own.at(-1)?.parents.slice(0, 1) ?? []);
  return own.every(({ changes }) => changes.length === 0) || base?.tree === delivered.tree;
}

async function newestCommit(hashes: string[], objects: Objects): Promise<string | null> {
  const tips = hashes.length > 1 ? splitLines(await objects.ask(["merge-base", "--independent", ...hashes])) : hashes;
  return tips[0] ?? null;
}
