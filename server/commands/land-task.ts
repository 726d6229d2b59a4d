import { Refusal } from "@/lib/base/refusal";
import { code, errorMessage, listed, shortHash } from "@/lib/base/words";
import type { Commit } from "@/lib/evidence/change/work";
import { idFromName } from "@/lib/fcop/names";
import type { EntryOf } from "@/lib/ledger/entry";
import { defaultChecks, namedChecks } from "@/lib/settings/settings";
import { getAcceptance } from "@/lib/tasks/acceptance";
import type { Assessment } from "@/lib/tasks/assess";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { renderMarkdown } from "@/server/commands/text/evidence-markdown";
import { Context } from "@/server/context/context";
import { storeFor } from "@/server/evidence/session-work";
import { committedDigest } from "@/server/git/content";
import type { Repository } from "@/server/git/repository";
import { git, gitBytes, resolveCommit, splitLines } from "@/server/git/run";
import type { TreeStore } from "@/server/git/tree-store";
import { checkMerge } from "@/server/landing/check-merge";
import { combine } from "@/server/landing/combine";
import { branchAt } from "@/server/landing/leftovers";
import { findObstacle, moveBranch } from "@/server/landing/move-branch";
import { openPullRequest } from "@/server/landing/pull-request";
import { countingRun } from "@/lib/evidence/checks/runs";
import { finishLanding, notLanded, recordLanding } from "./finish-landing";
import { judge } from "./judge";

/** A target that keeps moving gets this many tries. */
const MAX_TRIES = 5;

export interface LandingOutcome {
  state: EntryOf<"landing">["state"];
  reason: string;
  /** Where the target stands now, if it landed. */
  to: string | null;
  pullRequest?: string;
}

interface Parcel {
  taskFacts: TaskFacts;
  assessment: Assessment;
  delivered: Commit;
  own: Commit[];
  base: string | null;
  into: string;
  store: TreeStore;
  repository: Repository;
}

/** Lands one accepted task, or opens its pull request, and records how that went. The caller holds the landing lock. */
export async function landTask(
  name: string,
  into: string,
  asPullRequest: boolean,
  context: Context,
): Promise<LandingOutcome> {
  let outcome = notLanded(`${code(into)} kept moving, or is locked. Try again`);
  let isAuthorsToFix = false;
  try {
    const parcel = await readParcel(context.taskFacts(name), into, context);
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const tried = await tryOnce(parcel, asPullRequest, context);
      if (!tried) continue;
      ({ isAuthorsToFix = false, ...outcome } = tried);
      break;
    }
  } catch (error) {
    if (context.workspace.ledger.openLanding)
      return finishLanding(context.workspace.ledger.openLanding, context.session);
    outcome = notLanded(errorMessage(error));
  }
  const { state, reason, to } = outcome;
  await recordLanding({ type: "landing", task: name, into, state, reason, to }, context.session);
  if (isAuthorsToFix) {
    const message = `${reason}\n\nBring ${into} into your work, fix that, and report again.`;
    await context.project.write(() =>
      judge("reopen", { task: name, message }, new Context(context.session, context.actor)),
    );
  }
  return outcome;
}

async function readParcel(taskFacts: TaskFacts, into: string, context: Context): Promise<Parcel> {
  const observer = context.observer.again();
  const { repository, root } = observer;
  const assessment = await observer.assess(taskFacts, context.workspace);
  const work = assessment.work.kind === "read" ? assessment.work : await observer.work(taskFacts, context.workspace);
  if (work.kind === "unreadable") throw new Error(work.why);
  const { own = [], base = null, rewriteOf } = work.git ?? {};
  const delivered = work.git?.delivered ?? own[0];
  if (!repository || !delivered) throw new Refusal("not_found", "It delivered no commit");
  const [accepted] = getAcceptance(taskFacts).verdict?.rows.find(({ fact }) => fact === "commit")?.data.commit ?? [];
  if (accepted && ![delivered.hash, rewriteOf].some((hash) => hash?.startsWith(accepted)))
    throw new Error(
      `${code(accepted)} was accepted, but it now delivers ${code(shortHash(delivered.hash))}. Reopen it`,
    );
  return { taskFacts, assessment, delivered, own, base, into, store: storeFor(taskFacts, root, root), repository };
}

/** Null where the target moved meanwhile. */
async function tryOnce(
  parcel: Parcel,
  asPullRequest: boolean,
  context: Context,
): Promise<(LandingOutcome & { isAuthorsToFix?: boolean }) | null> {
  const { taskFacts, delivered, base, into, store } = parcel;
  const { task, settings, origin } = taskFacts;
  const { session, project } = context;
  const { signal, onProgress } = session;
  const { root } = project;
  const from = await resolveCommit(root, `refs/heads/${into}`);
  if (!from) return notLanded(`There is no branch ${code(into)}`);
  const isSnapshot = origin === "session";
  const passengers = isSnapshot ? [] : await findPassengers(parcel, from, context);
  if (passengers.length > 0)
    return notLanded(`It would bring along what is not its own: ${listed(passengers, 5)}. Land that first`);

  onProgress?.(`Putting ${task.id} on ${into}`);
  const message = `${task.title}\n\nTask: ${task.id}`;
  const method = settings.land.method;
  const combined = await combine({
    store,
    worktree: root,
    tip: from,
    method,
    delivered,
    base,
    message,
    isSnapshot,
    signal,
  });
  if (combined.kind === "refused")
    return notLanded(`Git, or one of its hooks, refused: ${combined.output.slice(-1000)}`);
  if (combined.kind === "conflict") {
    const reason = `It conflicts with ${code(into)} in ${listed(combined.files.map(code), 10)}${await nameWhatItMeets(parcel, from, combined.files, context)}`;
    return { state: "conflict", reason, to: null, isAuthorsToFix: true };
  }
  const move = { into, from, to: combined.commit };
  const [before, after] = [await store.tree(from), await store.tree(move.to)];
  if (before === after) return { state: "landed", reason: `${code(into)} holds it already`, to: from };
  const obstacle = (): Promise<string | null> =>
    findObstacle(move, store, context.observer.again().repository ?? parcel.repository);
  const early = asPullRequest ? null : await obstacle();
  if (early) return (await resolveCommit(root, `refs/heads/${into}`)) === from ? notLanded(early) : null;

  const checks = namedChecks(await checksToRun(parcel, after), settings);
  const job = { store, worktree: root, base: before, delivered: after, checks, settings, signal, onProgress };
  const fault = await checkMerge(job, context.workspace.ledger.knownFailures);
  if (signal?.aborted) return notLanded("It was cancelled");
  if (fault?.blame === "unknown") return notLanded(fault.text);
  if (fault?.blame === "target")
    return { state: "failing", reason: `${code(into)} fails without it too. ${fault.text}`, to: null };
  if (fault) {
    const reason = `It fails on ${code(into)}${await nameWhatItMeets(parcel, from, [], context)}. ${fault.text}`;
    return { state: "failing", reason, to: null, isAuthorsToFix: true };
  }

  if (!asPullRequest && (await resolveCommit(root, `refs/heads/${into}`)) !== from) return null;
  const late = asPullRequest ? null : await obstacle();
  if (late) return notLanded(late);
  await gitBytes(root, ["unpack-objects", "-q"], combined.pack);
  if (asPullRequest) return propose(parcel, isSnapshot ? move.to : delivered.hash);
  const made = splitLines(await git(root, ["rev-list", move.to, `^${from}`, "--"]));
  await recordLanding({ type: "landing_begun", task: task.name, ...move, made }, session);
  const hasMoved = await moveBranch(move, context.observer.again().repository ?? parcel.repository);
  return hasMoved
    ? { state: "landed", reason: `Landed on ${code(into)} as ${code(shortHash(move.to))}`, to: move.to }
    : null;
}

/** The project's checks and the task's, less those that have passed on this very content. */
async function checksToRun({ taskFacts, assessment, delivered, repository }: Parcel, tree: string): Promise<string[]> {
  const { settings, contract } = taskFacts;
  const { work, checks } = assessment;
  const isSame =
    tree === delivered.tree &&
    work.kind === "read" &&
    work.contents.join() === (await committedDigest(delivered.hash, repository, settings));
  const passed = checks.checks
    .filter(({ runs }) => isSame && countingRun(runs)?.result === "passed")
    .map(({ name }) => name);
  const names = new Set([...defaultChecks(settings), ...(contract?.checks ?? [])]);
  return [...names].filter((name) => !passed.includes(name));
}

/** Commits under the delivery that the target lacks, and that are neither the task's nor those of one that has landed. */
async function findPassengers(
  { delivered, own, repository }: Parcel,
  tip: string,
  { workspace }: Context,
): Promise<string[]> {
  const listing = await git(repository.root, [
    "rev-list",
    "--no-merges",
    "--cherry-pick",
    "--right-only",
    `${tip}...${delivered.hash}`,
    "--",
  ]);
  const others = await repository.objects.commits(
    splitLines(listing).filter((hash) => !own.some((commit) => commit.hash === hash)),
  );
  return others.flatMap(({ hash, message, changes }) => {
    const owner = workspace.ledger.tasksWithCommit(hash).at(-1);
    if (changes.length === 0 || (owner && workspace.fates?.get(owner) === "landed")) return [];
    return [`${code(shortHash(hash))} ${message.split("\n", 1)[0]}${owner ? ` (${idFromName(owner)})` : ""}`];
  });
}

/** Names the tasks that reached the target since this one began: those that changed the files, if any are given. */
async function nameWhatItMeets(
  { taskFacts, delivered, store }: Parcel,
  tip: string,
  files: string[],
  { workspace }: Context,
): Promise<string> {
  const paths = files.slice(0, 100).map((file) => `:(top,literal)${file}`);
  const since = splitLines(
    await store.git(["rev-list", "--no-merges", "--full-history", tip, `^${delivered.hash}`, "--", ...paths]),
  );
  const tasks = new Set(
    since
      .flatMap((hash) => workspace.ledger.tasksWithCommit(hash).at(-1) ?? [])
      .filter((name) => name !== taskFacts.task.name),
  );
  const others = tasks.size > 0 ? [...tasks].map(idFromName) : since.map((hash) => code(shortHash(hash)));
  return others.length > 0 ? `, where it meets ${listed(others, 5)}` : "";
}

async function propose(
  { taskFacts: { task }, assessment, into, repository }: Parcel,
  commit: string,
): Promise<LandingOutcome> {
  const branch = (await branchAt(repository.root, commit, [into])) ?? `holdpoint/${task.id.toLowerCase()}`;
  const body = renderMarkdown(assessment.evidence).slice(0, 60_000);
  const pullRequest = await openPullRequest(repository.root, { commit, branch, into, title: task.title, body });
  return { ...notLanded(`Opened ${pullRequest}`), pullRequest };
}
