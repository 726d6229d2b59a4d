import { setTimeout as sleep } from "node:timers/promises";
import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { code, listed, shellWord } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { listDependencies } from "@/lib/tasks/dependencies";
import { getLanding, inLandingOrder, recordedCommits } from "@/lib/tasks/landing";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskLink } from "@/lib/tasks/workspace";
import type { Context } from "@/server/context/context";
import { resolveCommit } from "@/server/git/run";
import { findLeftovers, type Leftovers, removeLeftovers } from "@/server/landing/leftovers";
import { checkGh } from "@/server/landing/pull-request";
import { defaultTarget } from "@/server/landing/target";
import { keep } from "@/server/system/lock";
import { LANDING_LOCK } from "@/server/system/paths";
import { defineCommand } from "./define";
import { readFates } from "./fates";
import { revisionField, taskField } from "./fields";
import { finishLanding, notLanded } from "./finish-landing";
import type { LandingOutcome } from "./land-task";

const QUEUE_POLL_MS = 250;

interface Landed extends LandingOutcome {
  task: TaskLink;
  leftovers: (Leftovers & { removed: boolean }) | null;
}

export const landCommands = {
  land: defineCommand({
    summary: "Merge accepted work, if the checks pass on the result. Exits 1 unless all of it landed",
    details: [
      "Each task lands after those that it waits for, and one that fails does not stop the rest. If the branch " +
        "moves meanwhile, it starts over, five times at most. If it is killed, the next command finishes the landing, " +
        "or undoes it if the branch has moved.",
      "It refuses a branch with commits that are not the task's, and names uncommitted files that are in the way. " +
        "If main fails without the task, the task stays accepted.",
      "--remove takes only a branch that ends in the delivered commit, and a linked worktree that is clean and " +
        "not in use. The files that git ignores there go with it.",
    ],
    example: "holdpoint land 19 20",
    section: "decide",
    access: "admin",
    writes: true,
    long: true,
    input: z.strictObject({
      tasks: z.array(taskField).default([]).describe("the tasks to land"),
      all: z.boolean().default(false).describe("every accepted task that has not landed"),
      into: revisionField.optional().describe("the branch to land on; the main branch, if left out"),
      pr: z.boolean().default(false).describe("push the branch and open a pull request with gh, instead"),
      remove: z
        .boolean()
        .default(false)
        .describe("then remove the task's branch and worktree, if all of it has landed"),
    }),
    positional: ["tasks"],
    progress: "Landing",
    async run({ tasks, all, into: wanted, pr, remove }, context): Promise<{ into: string; landings: Landed[] }> {
      const { project, session, observer } = context;
      if (all === tasks.length > 0) throw new Refusal("usage", "Name the tasks to land, or give --all.");
      const into =
        observer.repository && (wanted ?? (await defaultTarget(context.workspace.settings, observer.repository)));
      if (!into || !(await resolveCommit(project.root, `refs/heads/${into}`)))
        throw new Refusal(
          "not_found",
          `There is no ${into ? `branch ${into}` : "main branch"} here. Name one with --into.`,
        );
      for (const task of tasks) checkIsAccepted(context.taskFacts(task));
      if (pr) await checkGh(project.root);

      const release = await takeTurn(context);
      try {
        await project.read();
        if (context.workspace.ledger.openLanding) await finishLanding(context.workspace.ledger.openLanding, session);
        await readFates(session, { into });
        const queue = all ? listQueue(context) : tasks.map((task) => context.taskFacts(task));
        const landings: Landed[] = [];
        for (const { task } of inLandingOrder(queue)) {
          if (landings.some((each) => each.task.name === task.name)) continue;
          const outcome = await landInTurn(context.taskFacts(task.name), into, pr, context);
          await readFates(session, { into });
          const leftovers = outcome.state === "landed" ? await tidyUp(task.name, into, remove, context) : null;
          landings.push({ task: { id: task.id, name: task.name }, ...outcome, leftovers });
        }
        return { into, landings };
      } finally {
        release();
        // A server keeps its project, and shows the usual target.
        if (wanted) await readFates(session);
      }
    },
    text: ({ landings }) => landings.map(renderLanded).join("\n") || "Nothing accepted is waiting to land.",
    failed: ({ landings }) => landings.some(({ state, pullRequest }) => state !== "landed" && !pullRequest),
  }),
};

function checkIsAccepted(taskFacts: TaskFacts): void {
  const { id } = taskFacts.task;
  if (getAcceptance(taskFacts).acceptance !== "accepted")
    throw new Refusal(
      "wrong_stage",
      `${id} is not accepted. Look at its evidence, then run \`holdpoint accept ${shortId(id)}\`.`,
    );
}

/** Landings go one at a time, whichever process asks. */
async function takeTurn({ project, session }: Context): Promise<() => void> {
  for (let isWaiting = false; !session.signal?.aborted; isWaiting = true) {
    const release = await keep(project.root, LANDING_LOCK);
    if (release) return release;
    if (!isWaiting) session.onProgress?.("Waiting for another landing");
    await sleep(QUEUE_POLL_MS);
  }
  throw new Refusal("failed", "Stopped. Nothing was landed.");
}

/** In the order accepted. What was reverted or archived lands only if it is named. */
function listQueue({ workspace }: Context): TaskFacts[] {
  const acceptedAt = (taskFacts: TaskFacts): string => getAcceptance(taskFacts).verdict?.at ?? "";
  return workspace.envelopes
    .all("TASK")
    .filter(({ stage }) => stage === "done")
    .map((task) => gatherTaskFacts(task, workspace))
    .filter(
      (taskFacts) =>
        getAcceptance(taskFacts).acceptance === "accepted" && recordedCommits(taskFacts.entries).length > 0,
    )
    .filter((taskFacts) => !["landed", "reverted"].includes(getLanding(taskFacts, workspace).state))
    .sort((a, b) => acceptedAt(a).localeCompare(acceptedAt(b)));
}

async function landInTurn(
  taskFacts: TaskFacts,
  into: string,
  asPullRequest: boolean,
  context: Context,
): Promise<LandingOutcome> {
  const { workspace, session } = context;
  const { name } = taskFacts.task;
  const fate = workspace.fates?.get(name);
  if (session.signal?.aborted) return notLanded("It was cancelled");
  if (getAcceptance(taskFacts).acceptance !== "accepted") return notLanded("It is no longer accepted");
  if (fate === "landed") return { state: "landed", reason: `${code(into)} holds it already`, to: null };
  if (fate === "reverted") return notLanded(`It was reverted on ${code(into)}. Revert the revert, or reopen it`);
  const awaited = listDependencies(taskFacts, workspace).filter((task) => workspace.fates?.get(task.name) === "absent");
  if (awaited.length > 0 && !asPullRequest)
    return notLanded(`It comes after ${listed(awaited.map(({ id }) => id))}. Land that first`);
  const { landTask } = await import("./land-task");
  return landTask(name, into, asPullRequest, context);
}

async function tidyUp(
  name: string,
  into: string,
  remove: boolean,
  { observer, workspace }: Context,
): Promise<Landed["leftovers"]> {
  const { repository, root } = observer.again();
  const [newest] = recordedCommits(workspace.ledger.about(name));
  const delivered = newest && workspace.fates?.get(name) === "landed" && (await resolveCommit(root, newest));
  const leftovers = repository && delivered && (await findLeftovers(delivered, into, repository, workspace));
  if (!leftovers) return null;
  const removed =
    remove &&
    (await removeLeftovers(root, leftovers, delivered).then(
      () => true,
      () => false,
    ));
  return { ...leftovers, removed };
}

function renderLanded({ task, state, reason, pullRequest, leftovers }: Landed): string {
  const line = `${state === "landed" || pullRequest ? colors.green("✓") : colors.red("✗")} ${task.id}: ${reason}`;
  if (!leftovers) return line;
  const what = `the branch ${leftovers.branch}${leftovers.worktree ? ` and the worktree ${leftovers.worktree}` : ""}`;
  const offer = `To remove ${what}: holdpoint land ${shellWord(shortId(task.id))} --remove`;
  return `${line}\n  ${colors.dim(leftovers.removed ? `Removed ${what}.` : offer)}`;
}
