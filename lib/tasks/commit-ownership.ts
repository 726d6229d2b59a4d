import type { AgentEvent } from "@/lib/activity/event";
import type { Commit } from "@/lib/evidence/change/work";
import { taskIdsIn } from "@/lib/fcop/names";
import { filterEntries } from "@/lib/ledger/entry";
import type { WorkPeriod } from "@/lib/ledger/work-periods";
import { Graph } from "./commit-graph";
import type { TaskFacts } from "./task-facts";
import type { Workspace } from "./workspace";

/** Where a commit was made, as the worktree's reflog tells it. */
export interface Birthplace {
  worktree: string;
  /** The branch, or the worktree again for a detached HEAD. */
  line: string;
}

/** The repository since a task was created. */
interface History {
  /** Newest first. Rewrites of earlier commits are left out. */
  commits: Commit[];
  /** Those that a branch or a worktree reaches. */
  reachable: ReadonlySet<string>;
  /** Those that a remote-tracking branch reaches. */
  onRemote: ReadonlySet<string>;
  birthplaces: ReadonlyMap<string, Birthplace>;
  /** The branches that work is merged into. */
  trunks: readonly string[];
  /** The author's worktree now. */
  author: Birthplace & { head: string | null };
  /** Those that the task's reports name. */
  named: ReadonlySet<string>;
  /** For each reported commit that is gone, what an amend, rebase or squash made of it. */
  rewrites: ReadonlyMap<string, string>;
}

interface Ownership {
  own: Commit[];
  /** In the author's history, and not known to be anyone's. */
  unattributed: Commit[];
}

/** Commits that were the task's own at a report, or that an author was seen making. */
export function witnessedCommits({ entries, events }: TaskFacts): string[] {
  return [...filterEntries("report", entries).flatMap(({ commits }) => commits), ...commitsSeenIn(events)];
}

export function attributeCommits(history: History, taskFacts: TaskFacts, workspace: Workspace): Ownership {
  const { commits, reachable, birthplaces, onRemote, author, named, rewrites } = history;
  const graph = new Graph(commits, taskFacts.created);
  const witnessed = new Set(witnessedCommits(taskFacts));
  const explicit = commits.filter(
    ({ hash, message }) => named.has(hash) || witnessed.has(hash) || taskIdsIn(message).includes(taskFacts.task.id),
  );
  const certain = new Set([...explicit.map(({ hash }) => hash), ...rewrites.values()]);

  // An adopted branch is all of its task, and nothing else is.
  if (taskFacts.origin === "branch" && taskFacts.periods.length < 2)
    return { own: commits.filter(({ hash }) => reachable.has(hash) && certain.has(hash)), unattributed: [] };
  const lines = linesOfWork(explicit, history);
  const cameFromElsewhere = ({ hash }: Commit): boolean => {
    const birthplace = birthplaces.get(hash);
    return birthplace ? !lines.has(birthplace.line) : onRemote.has(hash);
  };
  const belongsToAnother = claimedByOthers(taskFacts, workspace);
  const inReach = graph.ancestry([author.head, ...certain]);
  const live = commits.filter(({ hash }) => reachable.has(hash));
  const rest = live
    .filter(({ hash }) => inReach.has(hash) && !certain.has(hash))
    .filter((commit) => !cameFromElsewhere(commit) && !belongsToAnother(commit));

  const rivals = rivalsIn(author.worktree, taskFacts, workspace);
  const madeAlone = (commit: Commit): boolean => {
    const during = (period: WorkPeriod): boolean => graph.madeDuring(commit, period);
    const madeHere = birthplaces.get(commit.hash)?.worktree === author.worktree;
    return madeHere && taskFacts.periods.some(during) && !rivals.some(during);
  };
  const implied = new Set(rest.filter(madeAlone));
  const ended = taskFacts.periods.at(-1)?.to;
  const isPlainlyNotOurs = (commit: Commit): boolean => {
    const during = (period: WorkPeriod): boolean => graph.madeDuring(commit, period);
    return !taskFacts.periods.some(during) && (rivals.some(during) || (!!ended && graph.madeAfter(commit, ended)));
  };
  return {
    own: live.filter((commit) => certain.has(commit.hash) || implied.has(commit)),
    unattributed: rest.filter(
      (commit) => !implied.has(commit) && commit.changes.length > 0 && !isPlainlyNotOurs(commit),
    ),
  };
}

/** The branches on which the task was worked. What was made on any other was merged in. */
function linesOfWork(explicit: readonly Commit[], { birthplaces, named, author, trunks }: History): Set<string> {
  const birthLine = (hash: string): string[] => [birthplaces.get(hash)?.line ?? []].flat();
  const isSideBranch = (line: string): boolean => !trunks.includes(line);
  const merged = explicit.filter(({ hash }) => named.has(hash)).flatMap(({ parents }) => parents.slice(1));
  const branches = merged.flatMap(birthLine).filter(isSideBranch);
  // Merging a branch into the trunk is no work on the trunk.
  const worked = explicit.filter(({ parents }) => parents.length < 2 || branches.length === 0);
  const lines = [...worked.flatMap(({ hash }) => birthLine(hash)), ...branches];
  // Going back to the trunk after working on a branch does not make the trunk's commits the task's.
  return new Set(lines.length === 0 || isSideBranch(author.line) ? [...lines, author.line] : lines);
}

function commitsSeenIn(events: readonly AgentEvent[]): string[] {
  return events.flatMap((event) => (event.kind === "shell" && event.commit) || []);
}

/** The spans in which other tasks were worked in a worktree, since this one was created or begun. */
export function rivalsIn(
  worktree: string,
  { task, created, periods }: TaskFacts,
  { ledger, envelopes }: Workspace,
): WorkPeriod[] {
  // A task that was moved or deleted by hand leaves a period that nothing ends.
  const isReal = (period: WorkPeriod): boolean =>
    period.to !== null || envelopes.tasksNamed(period.task).some(({ stage }) => stage === "active");
  const isVerification = ({ task: name }: WorkPeriod): boolean =>
    filterEntries("task_created", ledger.about(name)).some(({ verifies }) => verifies);
  const [first = created.at] = [created.at, ...periods.map(({ from }) => from.at)].sort();
  // Git's clock counts whole seconds, and a late claim reaches back to any commit.
  const start = periods.some(({ since }) => since) ? "" : `${first.slice(0, 19)}Z`;
  return ledger.periods
    .since(start)
    .filter(
      (period) =>
        period.task !== task.name && period.worktree === worktree && isReal(period) && !isVerification(period),
    );
}

function claimedByOthers(
  taskFacts: TaskFacts,
  { ledger, activity, envelopes }: Workspace,
): (commit: Commit) => boolean {
  const seen = new Set(commitsSeenIn(activity.all()));
  const isReported = (hash: string): boolean =>
    ledger.tasksWithCommit(hash).some((task) => task !== taskFacts.task.name);
  // Mentioning a finished task, as in "follow-up to …", does not give the commit to it.
  const isOpen = (id: string): boolean =>
    envelopes.withId("TASK", id).some(({ stage }) => stage === "active" || stage === "review");
  return ({ hash, message }) => seen.has(hash) || isReported(hash) || taskIdsIn(message).some(isOpen);
}
