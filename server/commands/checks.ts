import { maskSecrets } from "@/lib/activity/redact";
import { pathMatcher } from "@/lib/base/globs";
import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { shortHash } from "@/lib/base/words";
import { contentDigest } from "@/lib/evidence/checks/content";
import { type Check, checkNamed, SETTINGS_FILE } from "@/lib/settings/settings";
import { pathsSeenEdited } from "@/lib/tasks/edit-ownership";
import { type TaskFacts, doneReport, subjectTask } from "@/lib/tasks/task-facts";
import { Context } from "@/server/context/context";
import { type CheckJob, runInCheckout, runInWorktree } from "@/server/evidence/run-checks";
import { savedOutput } from "@/server/evidence/saved-output";
import { workingContent } from "@/server/git/content";
import { OUTPUT_FOLDER } from "@/server/system/paths";
import type { Handlers } from "./define";

export const checkHandlers: Handlers<"check" | "task output"> = {
  async check({ task, names, fresh }, context) {
    const { session, actor, observer, project } = context;
    const taskFacts = subjectTask(context.taskFacts(task));
    const checks = checksToRun(taskFacts, names);
    const place = await placeToRun(taskFacts, fresh, context);
    const ids: string[] = [];
    const job: CheckJob = {
      checks,
      settings: taskFacts.settings,
      observer,
      signal: session.signal,
      onOutput: session.onOutput,
      onOutcome: ({ output, ...run }) =>
        project.write(async () => {
          ids.push(run.run);
          const saved = { do: "publish", path: `${OUTPUT_FOLDER}/${run.run}.log`, text: maskSecrets(output) } as const;
          new Context(session, actor).commit([{ type: "check", task: taskFacts.task.name, ...run }], [saved]);
        }),
    };
    await ("commit" in place ? runInCheckout(job, place.commit) : runInWorktree(job, place.worktree));

    const after = await observer.again().assess(context.taskFacts(taskFacts.task.name), context.workspace);
    const runs = after.checks.checks.flatMap((check) => check.runs).filter(({ id }) => ids.includes(id));
    return { runs, note: session.signal?.aborted ? "Cancelled." : place.note };
  },

  async "task output"({ task, run: wanted }, context) {
    const taskFacts = subjectTask(context.taskFacts(task));
    const { checks } = await context.observer.assess(taskFacts, context.workspace);
    const run = checks.checks.flatMap(({ runs }) => runs).findLast(({ id, name }) => id === wanted || name === wanted);
    if (!run) throw new Refusal("not_found", `${taskFacts.task.id} has no run of "${wanted}".`);
    const event = taskFacts.events.find(({ id, agent }) => id === run.id && agent === run.agent);
    if (event?.kind === "shell") return { output: event.output ?? "" };
    return { output: savedOutput(context.project.root, run.id) ?? "" };
  },
};

function checksToRun({ task, contract, settings }: TaskFacts, names: string[]): [string, Check][] {
  const required = contract?.checks ?? [];
  if (required.length === 0) {
    throw new Refusal(
      "not_found",
      `The contract of ${task.id} names no check. A judge can add one with \`holdpoint task amend --check\`.`,
    );
  }
  return [...new Set(names.length > 0 ? names : required)].map((name) => {
    const check = checkNamed(name, settings);
    if (!required.includes(name))
      throw new Refusal(
        "not_found",
        `${task.id} has no check "${name}".${didYouMean(name, required)} It has: ${required.join(", ")}.`,
      );
    if (!check)
      throw new Refusal("not_found", `The accepted ${SETTINGS_FILE} has no check "${name}". ADMIN can add it.`);
    return [name, check];
  });
}

type RunLocation = ({ commit: string } | { worktree: string }) & { note: string | null };

/** The working files, unless they hold something other than the delivery or the author's work towards it. */
async function placeToRun(
  taskFacts: TaskFacts,
  fresh: boolean,
  { observer, workspace, session, actor }: Context,
): Promise<RunLocation> {
  const work = await observer.work(taskFacts, workspace);
  if (work.kind === "unreadable") throw new Refusal("failed", `No check was run: ${work.why}.`);
  const commit = work.git?.delivered?.hash;
  const isAuthor = taskFacts.authors.has(actor.agent);
  const worktree = isAuthor ? session.worktree : work.worktree;
  if (fresh && !commit) {
    throw new Refusal(
      "not_found",
      `${taskFacts.task.id} has delivered no commit, so there is nothing to check out. Commit, or leave --fresh out.`,
    );
  }
  if (!commit) return { worktree, note: null };
  if (fresh) return { commit, note: `Ran in a fresh checkout of ${shortHash(commit)}.` };

  const content = contentDigest(await workingContent(worktree, observer.repository, taskFacts.settings));
  if (work.contents.includes(content)) return { worktree, note: null };
  const committed = work.git?.own.flatMap(({ changes }) => changes.map((change) => change.path)) ?? [];
  const isTheTasks = pathMatcher([...(taskFacts.contract?.files ?? []), ...committed, ...pathsSeenEdited(taskFacts)]);
  const isUnderWay =
    isAuthor && !doneReport(taskFacts) && (await observer.repository?.changedPaths(worktree))?.some(isTheTasks);
  return isUnderWay
    ? { worktree, note: "Ran on your uncommitted changes. The result counts once you commit exactly those." }
    : {
        commit,
        note: `The working files differ from the delivered commit, so it ran in a checkout of ${shortHash(commit)}.`,
      };
}
