import colors from "picocolors";
import * as z from "zod";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import { Refusal } from "@/lib/base/refusal";
import { checkName, pathPattern } from "@/lib/base/schemas";
import { PRIORITIES, STAGES } from "@/lib/fcop/envelope";
import { byWriting } from "@/lib/fcop/names";
import { filterEntries } from "@/lib/ledger/entry";
import { findVerification } from "@/lib/judgments/verification";
import { checkIsSound } from "@/lib/tasks/claiming";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { taskSurroundings } from "@/lib/views/needs/surroundings";
import { unwitnessedEvents } from "@/lib/views/stream/unwitnessed";
import { taskBrief } from "@/lib/views/tasks/brief";
import { toTask, toTaskDetail } from "@/lib/views/tasks/derive";
import { whyStuck } from "@/lib/views/tasks/stuck";
import type { Task, TaskDetail } from "@/lib/views/tasks/views";
import { renderActivity } from "@/server/commands/text/activity";
import { paragraphs } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import type { Lack } from "@/server/landing/lacking";
import { renderDetail, renderTask, renderTasks, type WithBranch } from "@/server/commands/text/tasks";
import { readStream } from "./activity";
import { defineCommand } from "./define";
import { criterionField, revisionField, seatField, taskField, textField, titleField } from "./fields";
import { readFates, tasksThatMayClash } from "./fates";
import { claim, dispatch } from "./dispatch";

const taskTerms = {
  message: textField.default("").describe("what to do, in Markdown"),
  file: z.array(pathPattern).default([]).describe("a path or glob that the delivery must hold"),
  untouched: z.array(pathPattern).default([]).describe("a path or glob that must not change"),
  check: z.array(checkName).default([]).describe("a check that must pass, in place of the default ones"),
  criterion: z
    .array(criterionField)
    .max(50)
    .default([])
    .describe("what must be true; a test or a judge must confirm it"),
  verifyBy: seatField.optional().describe("the seat that runs the checks again after release"),
  after: z.array(taskField).default([]).describe("a task that must be accepted before this one is claimed"),
  priority: z.string().toUpperCase().pipe(z.enum(PRIORITIES)).default("P2").describe("P0 to P3"),
  parent: taskField.optional().describe("the task that this one is part of"),
  noCommit: z.boolean().default(false).describe("do not require a commit"),
  noChecks: z.boolean().default(false).describe("do not require any check"),
};

export const taskCommands = {
  "task new": defineCommand({
    summary: "Write a task, and say what its work must meet",
    example: `holdpoint task new --to DEV --title "Add retries" --file src/retry.ts --untouched "src/db/**"`,
    group: "Dispatch, claim and look at tasks",
    section: "work",
    access: "seated",
    writes: true,
    input: z.strictObject({
      to: seatField.describe("the seat that should do it"),
      title: titleField.describe("one line"),
      ...taskTerms,
      operationId: z
        .string()
        .regex(/^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$/, "must be up to 128 letters, digits and . _ : -")
        .optional()
        .describe("a name for this request; repeating it makes no second task"),
    }),
    mcp: {},
    run: async (input, context) => context.task(await dispatch(input, context)),
    text: renderTask,
  }),

  "task start": defineCommand({
    summary: "Create a task for your own seat and claim it",
    example: `holdpoint task start "Fix the login redirect"`,
    access: "seated",
    writes: true,
    input: z.strictObject({ title: titleField.describe("one line"), ...taskTerms }),
    positional: ["title"],
    mcp: {},
    async run(input, context): Promise<Task> {
      const name = await dispatch({ ...input, to: context.actor.seat }, context);
      await claim(await context.held(name), {}, context);
      return context.task(name);
    },
    text: renderTask,
  }),

  "task list": defineCommand({
    summary: "List tasks with their claim, stage and acceptance",
    example: "holdpoint task list --all",
    access: "anyone",
    writes: false,
    input: z.strictObject({ all: z.boolean().default(false).describe("add the archive and history") }),
    reads: ({ envelopes, ledger }) => [envelopes.all("TASK"), envelopes.all("REPORT"), ledger.entries],
    mcp: { listKey: "tasks" },
    async run({ all }, context): Promise<WithBranch<Task>[]> {
      if (!context.session.watched) await readFates(context, { withClashes: true });
      const { workspace, project } = context;
      const { landsOn } = project.info;
      return workspace.envelopes
        .all("TASK")
        .filter(({ archived }) => all || !archived)
        .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || byWriting(a, b))
        .map((task) => Object.assign(toTask(gatherTaskFacts(task, workspace), workspace), { landsOn }));
    },
    text: renderTasks,
  }),

  "task show": defineCommand({
    summary: "Show a task with its evidence, reports and judgments",
    example: "holdpoint task show 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    readsOneTask: true,
    async run({ task }, context): Promise<WithBranch<TaskDetail>> {
      if (!context.session.watched) {
        const only = new Set([...tasksThatMayClash(context.workspace), context.taskFacts(task).task.name]);
        await readFates(context, { only: [...only], withClashes: true });
      }
      const shown = await readTaskDetail(task, context);
      const stuck = whyStuck(shown, taskSurroundings(context.workspace, context.now.getTime()));
      return { ...shown, stuck, landsOn: context.project.info.landsOn };
    },
    text: renderDetail,
  }),

  "task claim": defineCommand({
    summary: "Take a task that is addressed to your seat",
    example: "holdpoint task claim 19",
    access: "seated",
    writes: true,
    input: z.strictObject({
      task: taskField,
      since: revisionField.optional().describe("count commits after this one, if you began before claiming"),
    }),
    positional: ["task"],
    mcp: {},
    async run({ task, since }, context): Promise<Task & { lacks?: Lack[] }> {
      const taskFacts = await context.held(task);
      await claim(taskFacts, { since }, context);
      const claimed = context.task(taskFacts.task.name);
      const { observer, session, workspace } = context;
      if (taskFacts.after.length === 0 || !observer.repository) return claimed;
      const { findLacking } = await import("@/server/landing/lacking");
      // The claim stands, whatever git can say.
      const lacks = await findLacking(taskFacts, session.worktree, workspace, observer.repository).catch(() => []);
      return lacks.length > 0 ? { ...claimed, lacks } : claimed;
    },
    text: (task) => paragraphs(renderTask(task), ...(task.lacks ?? []).map(({ advice }) => colors.yellow(advice))),
  }),

  "task brief": defineCommand({
    summary: "Print what an agent needs to resume a task: the contract, what is missing, the last judgment",
    example: "holdpoint task brief 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    readsOneTask: true,
    mcp: { description: "Read a task: its text, its contract, what is missing and the last judgment" },
    async run({ task }, context): Promise<{ task: string; text: string }> {
      const shown = await readTaskDetail(task, context);
      return { task: shown.id, text: taskBrief(shown) };
    },
    text: ({ text }) => text,
  }),

  "task timeline": defineCommand({
    summary: "Show everything that happened to a task and its verification, oldest first",
    example: "holdpoint task timeline 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    run({ task }, context): StreamEvent[] {
      const taskFacts = context.taskFacts(task);
      const verifications = filterEntries("judgment", taskFacts.entries).flatMap(
        ({ verification }) => verification ?? [],
      );
      const witnessed = readStream({ tasks: [taskFacts.task.name, ...verifications] }, context);
      return [...witnessed, ...unwitnessedEvents(taskFacts, context.workspace)].sort(byTime);
    },
    text: renderActivity,
  }),

  "task archive": defineCommand({
    summary: "Move a done task off the board",
    details: [
      "Its verification task goes with it. In FCoP 4, a root with branches is archived once they are all done, " +
        "and FCoP's merge_branches has merged them as they now stand.",
    ],
    example: "holdpoint task archive 19",
    access: "judge",
    writes: true,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    async run({ task: wanted }, context): Promise<Task> {
      const taskFacts = await context.held(wanted);
      const { task } = taskFacts;
      if (task.stage !== "done") {
        throw new Refusal(
          "wrong_stage",
          `${task.id} is in ${task.stage}, and only done tasks are archived.`,
          "INVALID_TRANSITION",
        );
      }
      checkIsSound(taskFacts);
      const verification = findVerification(taskFacts, context.workspace)?.task;
      const leaving = verification?.stage === "done" ? [verification, task] : [task];
      const steps = (each: typeof task) => context.project.writer.move(each, "archive", context.signature());
      context.commit(
        leaving.map(({ name }) => ({ type: "task_archived", task: name })),
        leaving.flatMap(steps),
      );
      return context.task(task.name);
    },
    text: renderTask,
  }),
};

async function readTaskDetail(task: string, context: Context): Promise<TaskDetail> {
  const taskFacts = context.taskFacts(task);
  const assessment = await context.observer.assess(taskFacts, context.workspace);
  return toTaskDetail(taskFacts, assessment, context.workspace);
}
