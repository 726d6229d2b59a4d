import path from "node:path";
import colors from "picocolors";
import * as z from "zod";
import { pathMatcher } from "@/lib/base/globs";
import { Refusal } from "@/lib/base/refusal";
import { checkName } from "@/lib/base/schemas";
import { didYouMean } from "@/lib/base/suggest";
import { shortHash } from "@/lib/base/words";
import type { Work } from "@/lib/evidence/change/work";
import { contentDigest } from "@/lib/evidence/checks/content";
import { describeRun } from "@/lib/evidence/checks/result";
import type { Checked, CheckRun } from "@/lib/evidence/checks/run";
import type { Evidence } from "@/lib/evidence/evidence";
import { type Check, checkNamed, SETTINGS_FILE } from "@/lib/settings/settings";
import { pathsSeenEdited } from "@/lib/tasks/edit-ownership";
import { lastDelivery } from "@/lib/tasks/session";
import { needsCommit } from "@/lib/tasks/task-change";
import { doneReport, subjectTask, type TaskFacts } from "@/lib/tasks/task-facts";
import { RESULTS } from "@/server/commands/text/checks";
import { renderFindings } from "@/server/commands/text/evidence";
import { paragraphs, table } from "@/server/commands/text/layout";
import { Context } from "@/server/context/context";
import type { CheckResult } from "@/server/evidence/run-check";
import { type CheckJob, runInCheckout, runInWorktree } from "@/server/evidence/run-checks";
import { savedOutput } from "@/server/evidence/saved-output";
import { storeFor } from "@/server/evidence/session-work";
import { workingContent } from "@/server/git/content";
import { masked } from "@/server/store/secrets";
import { OUTPUT_FOLDER } from "@/server/system/paths";
import { defineCommand } from "./define";
import { deepField, taskField } from "./fields";
import { completeProof, pinDelivered, proveTask } from "./prove-task";

type RunLocation = { worktree: string; commit?: string; note: string | null };

export const checkCommands = {
  check: defineCommand({
    summary: "Run a task's checks and record their true results. Exits 1 unless all pass",
    details: [
      "It runs in the working files if they equal the delivered commit, if there is none, or if the author has " +
        "uncommitted work and has not reported. Otherwise it runs in a scratch checkout: a repository of its own, " +
        "which cannot push.",
      "A checkout gets copies of what git ignores, such as packages and .env files, but no caches, no stale build " +
        "output and no folder over 1 GB without packages. `setup` is skipped if it only installs packages that " +
        "could be copied. ~/.cache/holdpoint keeps 3 checkouts for a repository and 12 in all, until unused for a " +
        "week.",
      "A run counts for the files that git tracks or would track, less JUnit output, the root .gitignore and " +
        "Holdpoint's own files. One during which a file changed does not count. With `junit`, a run with no new XML " +
        "or no passing test is unknown.",
    ],
    example: "holdpoint check 19 tests --fresh",
    section: "work",
    access: "anyone",
    writes: true,
    long: true,
    input: z.strictObject({
      task: taskField,
      names: z.array(checkName).default([]).describe("only these checks"),
      fresh: z.boolean().default(false).describe("use a clean checkout of the delivered commit"),
      deep: deepField,
    }),
    positional: ["task", "names"],
    readsOneTask: true,
    progress: "Running the checks",
    mcp: { description: "Run a task's checks and record their true results. A verifier sets fresh" },
    async run({ task, names, fresh, deep }, context): Promise<Checked & { evidence: Evidence }> {
      const { session, actor, observer, project } = context;
      const taskFacts = subjectTask(context.taskFacts(task));
      const checks = checksToRun(taskFacts, names);
      const work = await observer.work(taskFacts, context.workspace);
      const place = await placeToRun(taskFacts, work, fresh, context);
      // Before the runs, which may leave files behind.
      const delivered = await pinDelivered(taskFacts, work, place, context);
      const results = new Map<string, CheckResult>();
      const ids: string[] = [];
      const contents: string[][] = [];
      const job: CheckJob = {
        checks,
        settings: taskFacts.settings,
        observer,
        store: observer.repository ? storeFor(taskFacts, project.root, place.worktree) : undefined,
        authorship: needsCommit(taskFacts)
          ? { since: (taskFacts.periods[0]?.from ?? taskFacts.created).at, seen: pathsSeenEdited(taskFacts) }
          : null,
        signal: session.signal,
        onOutput: session.onOutput,
        onOutcome: ({ output, ...run }, result) =>
          project.write(async () => {
            ids.push(run.run);
            contents.push(run.contents);
            results.set(run.name, result);
            const saved = {
              do: "publish",
              path: `${OUTPUT_FOLDER}/${run.run}.log`,
              text: await masked(
                output,
                project.root,
                session.worktree,
                ...checks.map(([, { cwd }]) => path.join(session.worktree, cwd)),
              ),
            } as const;
            new Context(session, actor).commit([{ type: "check", task: taskFacts.task.name, ...run }], [saved]);
          }),
      };
      await (place.commit ? runInCheckout(job, place.commit, place.worktree) : runInWorktree(job, place.worktree));

      const isSteady =
        contents.every((each) => each.length > 0) && contents[0]?.some((each) => delivered?.contents.includes(each));
      if (delivered && isSteady && results.size === taskFacts.contract?.checks.length) {
        const tested = { ...delivered, contents: [...new Set([...delivered.contents, ...contents.flat()])] };
        await proveTask(taskFacts, work, tested, { runs: results, deep }, context);
      } else await completeProof(taskFacts.task.name, context);

      const after = await observer.again().assess(context.taskFacts(taskFacts.task.name), context.workspace);
      const runs = after.checks.checks.flatMap((check) => check.runs).filter(({ id }) => ids.includes(id));
      return { runs, note: session.signal?.aborted ? "Cancelled." : place.note, evidence: after.evidence };
    },
    text: renderChecked,
    failed: ({ runs }) => runs.length === 0 || runs.some(({ result }) => result !== "passed"),
  }),

  "task output": defineCommand({
    summary: "Print what a run of a check printed",
    example: "holdpoint task output 19 tests",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField,
      run: z.string().min(1).describe("a run's id, or a check's name for its latest run"),
    }),
    positional: ["task", "run"],
    async run({ task, run: wanted }, context): Promise<{ output: string }> {
      const taskFacts = subjectTask(context.taskFacts(task));
      const { checks } = await context.observer.assess(taskFacts, context.workspace);
      const run = checks.checks
        .flatMap(({ runs }) => runs)
        .findLast(({ id, name }) => id === wanted || name === wanted);
      if (!run) throw new Refusal("not_found", `${taskFacts.task.id} has no run of "${wanted}".`);
      const event = taskFacts.events.find(({ id, agent }) => id === run.id && agent === run.agent);
      if (event?.kind === "shell") return { output: event.output ?? "" };
      return { output: savedOutput(context.project.root, run.id) ?? "" };
    },
    text: ({ output }) => output.trimEnd(),
  }),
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

/** The working files, unless they hold something other than the delivery or the author's work towards it. */
async function placeToRun(
  taskFacts: TaskFacts,
  work: Work,
  fresh: boolean,
  { observer, session, actor }: Context,
): Promise<RunLocation> {
  if (work.kind === "unreadable") throw new Refusal("failed", `No check was run: ${work.why}.`);
  const commit = work.git?.delivered?.hash;
  const isAuthor = taskFacts.authors.has(actor.agent);
  const worktree = isAuthor && !lastDelivery(taskFacts) ? session.worktree : work.worktree;
  if (fresh && !commit) {
    throw new Refusal(
      "not_found",
      `${taskFacts.task.id} has delivered no commit, so there is nothing to check out. Commit, or leave --fresh out.`,
    );
  }
  if (!commit) return { worktree, note: null };
  if (fresh) return { commit, worktree: work.worktree, note: `Ran in a fresh checkout of ${shortHash(commit)}.` };

  const content = contentDigest(await workingContent(worktree, observer.repository, taskFacts.settings));
  if (work.contents.includes(content)) return { worktree, note: null };
  const committed = work.git?.own.flatMap(({ changes }) => changes.map((change) => change.path)) ?? [];
  const isTheTasks = pathMatcher([...(taskFacts.contract?.files ?? []), ...committed, ...pathsSeenEdited(taskFacts)]);
  const isUnderWay =
    isAuthor &&
    (taskFacts.origin === "session" || !doneReport(taskFacts)) &&
    (await observer.repository?.changedPaths(worktree))?.some(isTheTasks);
  return isUnderWay
    ? { worktree, note: "Ran on your uncommitted changes. The result counts once you commit exactly those." }
    : {
        commit,
        worktree,
        note: `The working files differ from the delivered commit, so it ran in a checkout of ${shortHash(commit)}.`,
      };
}

function renderChecked({ runs, note, evidence }: Checked & { evidence: Evidence }): string {
  const seconds = ({ durationMs }: CheckRun): string =>
    durationMs === null ? "" : `${(durationMs / 1000).toFixed(1)} s`;
  return paragraphs(
    table(runs.map((run) => [`${RESULTS[run.result]} ${run.name}`, colors.dim(seconds(run)), describeRun(run)])),
    note,
    evidence.rows.flatMap(({ fact, found }) => (fact === "proof" ? `Proof: ${found}.` : [])).join(""),
    renderFindings(evidence.findings),
  );
}
