import type { AgentEvent } from "@/lib/activity/event";
import { taskIdsIn } from "@/lib/fcop/names";
import { entriesOf } from "@/lib/ledger/entry";
import type { Stint } from "@/lib/ledger/stints";
import type { Dossier } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import { Graph } from "./graph";
import type { Commit } from "./work";

/** Where a commit was made, as the worktree's reflog tells it. */
export interface Birthplace {
  worktree: string;
  /** The branch, or the worktree again for a detached HEAD. */
  line: string;
}

/** The repository since a task was created. */
export interface History {
  /** Newest first. Rewrites of earlier commits are left out. */
  commits: Commit[];
  /** Those that a branch or a worktree reaches. */
  reachable: ReadonlySet<string>;
  /** Those that a remote-tracking branch reaches. */
  onRemote: ReadonlySet<string>;
  birthplaces: ReadonlyMap<string, Birthplace>;
  /** The author's worktree now. */
  author: Birthplace & { head: string | null };
  /** Those that the task's reports name. */
  named: ReadonlySet<string>;
  /** For each reported commit that is gone, what an amend, rebase or squash made of it. */
  rewrites: ReadonlyMap<string, string>;
}

export interface Ownership {
  own: Commit[];
  /** In the author's history, and not known to be anyone's. */
  unattributed: Commit[];
}

const TRUNKS = ["main", "master"];

/** Commits that were the task's own at a report, or that an author was seen making. */
export function witnessedCommits({ entries, events }: Dossier): string[] {
  return [...entriesOf("report", entries).flatMap(({ commits }) => commits), ...commitsSeenIn(events)];
}

export function ownershipOf(history: History, dossier: Dossier, workspace: Workspace): Ownership {
  const { commits, reachable, birthplaces, onRemote, author, named, rewrites } = history;
  const graph = new Graph(commits, dossier.created);
  const witnessed = new Set(witnessedCommits(dossier));
  const explicit = commits.filter(
    ({ hash, message }) => named.has(hash) || witnessed.has(hash) || taskIdsIn(message).includes(dossier.task.id),
  );
  const certain = new Set([...explicit.map(({ hash }) => hash), ...rewrites.values()]);

  const lines = linesOfWork(explicit, history);
  const cameFromElsewhere = ({ hash }: Commit): boolean => {
    const birthplace = birthplaces.get(hash);
    return birthplace ? !lines.has(birthplace.line) : onRemote.has(hash);
  };
  const belongsToAnother = claimedByOthers(dossier, workspace);
  const inReach = graph.ancestry([author.head, ...certain]);
  const live = commits.filter(({ hash }) => reachable.has(hash));
  const rest = live
    .filter(({ hash }) => inReach.has(hash) && !certain.has(hash))
    .filter((commit) => !cameFromElsewhere(commit) && !belongsToAnother(commit));

  const rivals = rivalsIn(author.worktree, dossier, workspace);
  const madeAlone = (commit: Commit): boolean => {
    const during = (stint: Stint): boolean => graph.madeDuring(commit, stint);
    const madeHere = birthplaces.get(commit.hash)?.worktree === author.worktree;
    return madeHere && dossier.stints.some(during) && !rivals.some(during);
  };
  const implied = new Set(rest.filter(madeAlone));
  const ended = dossier.stints.at(-1)?.to;
  const isPlainlyNotOurs = (commit: Commit): boolean => {
    const during = (stint: Stint): boolean => graph.madeDuring(commit, stint);
    return !dossier.stints.some(during) && (rivals.some(during) || (!!ended && graph.madeAfter(commit, ended)));
  };
  return {
    own: live.filter((commit) => certain.has(commit.hash) || implied.has(commit)),
    unattributed: rest.filter(
      (commit) => !implied.has(commit) && commit.changes.length > 0 && !isPlainlyNotOurs(commit),
    ),
  };
}

/** The branches on which the task was worked. What was made on any other was merged in. */
function linesOfWork(explicit: readonly Commit[], { birthplaces, named, author }: History): Set<string> {
  const lineOf = (hash: string): string[] => [birthplaces.get(hash)?.line ?? []].flat();
  const isSideBranch = (line: string): boolean => !TRUNKS.includes(line);
  const merged = explicit.filter(({ hash }) => named.has(hash)).flatMap(({ parents }) => parents.slice(1));
  const lines = [...explicit.flatMap(({ hash }) => lineOf(hash)), ...merged.flatMap(lineOf).filter(isSideBranch)];
  // Going back to the trunk after working on a branch does not make the trunk's commits the task's.
  return new Set(lines.length === 0 || isSideBranch(author.line) ? [...lines, author.line] : lines);
}

function commitsSeenIn(events: readonly AgentEvent[]): string[] {
  return events.flatMap((event) => (event.kind === "shell" && event.commit) || []);
}

/** The spans in which other tasks were worked in a worktree. */
export function rivalsIn(worktree: string, { task }: Dossier, { ledger, envelopes }: Workspace): Stint[] {
  // A task that was moved or deleted by hand leaves a stint that nothing ends.
  const isReal = (stint: Stint): boolean =>
    stint.to !== null || envelopes.tasksNamed(stint.task).some(({ stage }) => stage === "active");
  const isVerification = ({ task: name }: Stint): boolean =>
    entriesOf("task_created", ledger.about(name)).some(({ verifies }) => verifies);
  return ledger.stints.all.filter(
    (stint) => stint.task !== task.name && stint.worktree === worktree && isReal(stint) && !isVerification(stint),
  );
}

function claimedByOthers(dossier: Dossier, { ledger, activity, envelopes }: Workspace): (commit: Commit) => boolean {
  const reported = entriesOf("report", ledger.entries)
    .filter(({ task }) => task !== dossier.task.name)
    .flatMap(({ commits }) => commits);
  const hashes = new Set([...reported, ...commitsSeenIn(activity.all())]);
  // Mentioning a finished task, as in "follow-up to …", does not give the commit to it.
  const isOpen = (id: string): boolean =>
    envelopes.withId("TASK", id).some(({ stage }) => stage === "active" || stage === "review");
  return ({ hash, message }) => hashes.has(hash) || taskIdsIn(message).some(isOpen);
}
