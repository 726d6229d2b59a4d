import colors from "picocolors";
import * as z from "zod";
import { hashValue } from "@/lib/base/digest";
import { HEARD_AT_NEXT_PROMPT } from "@/lib/tasks/session";
import { checkName, pathPattern } from "@/lib/base/schemas";
import { changedSinceJudgment } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import { checkIsSeat } from "@/lib/fcop/manifest";
import { idFromName } from "@/lib/fcop/names";
import type { Judgment } from "@/lib/judgments/judgment";
import { listJudgments } from "@/lib/judgments/list";
import { amendedContract } from "@/lib/tasks/contracts";
import { checkNoCycle } from "@/lib/tasks/dependencies";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import { formatDecision, formatFactsSeen, renderJudgments } from "@/server/commands/text/judgments";
import type { Context } from "@/server/context/context";
import { defineCommand, type SharedTool } from "./define";
import { criterionField, seatField, taskField, textField } from "./fields";
import { judge, type Judged } from "./judge";

const reasoned = { task: taskField, message: textField.trim().default("").describe("your reason") };

const overrideField = z.boolean().default(false);
const seenField = z.string().max(4000).optional();

const onOneTask = { access: "judge", writes: true, positional: ["task"] } as const;

/** For `release` and `accept`, which the evidence can refuse. */
const passInput = z.strictObject({
  ...reasoned,
  override: overrideField.describe("go ahead on incomplete evidence; needs a reason"),
  allow: z.boolean().default(false).describe("answer the open questions with yes"),
  seen: seenField.describe("the digest of the evidence that you saw; refused if that has changed"),
});

/** For `block` and `escalate`. The page and the MCP tool send these two with every decision. */
const holdInput = z.strictObject({
  ...reasoned,
  override: overrideField.describe("has no effect here"),
  seen: seenField.describe("has no effect here"),
});

const commentsField = z.array(textField).max(200).optional().describe('a line comment, as "FILE:LINE TEXT"');

const judgeTool: SharedTool = {
  name: "judge",
  description:
    "As PM, decide on another's task, after reading its evidence. block: the same task goes on (give a reason). " +
    "release: on to review. accept: done. escalate: ADMIN decides",
  chooser: "action",
  input: passInput.extend({
    comment: commentsField.describe('with block: line comments, each as "FILE:LINE TEXT"'),
    seen: z.string().min(1).max(4000).describe("the digest that the evidence tool gave you"),
  }),
  checksInput: true,
};

export const judgmentCommands = {
  block: defineCommand({
    ...onOneTask,
    summary: "Send a task back, and tell its author what is missing",
    example: `holdpoint block 19 -m "Not yet" --comment "src/cart.ts:12 Exactly 50 is free too"`,
    input: holdInput.extend({ comment: commentsField }),
    section: "decide",
    mcp: { shared: { tool: judgeTool, choice: "block" } },
    run: (input, context) => judge("block", input, context),
    text: renderJudged,
  }),

  release: defineCommand({
    ...onOneTask,
    summary: "Let a task go on to review",
    example: "holdpoint release 19",
    input: passInput,
    section: "decide",
    mcp: { shared: { tool: judgeTool, choice: "release" } },
    run: (input, context) => judge("release", input, context),
    text: renderJudged,
  }),

  accept: defineCommand({
    ...onOneTask,
    summary: "Accept a task's work, and move it to done",
    example: "holdpoint accept 19",
    input: passInput,
    section: "decide",
    mcp: { shared: { tool: judgeTool, choice: "accept" } },
    run: (input, context) => judge("accept", input, context),
    text: renderJudged,
  }),

  escalate: defineCommand({
    ...onOneTask,
    summary: "Hand the decision on a task to ADMIN",
    example: `holdpoint escalate 19 -m "It needs a schema change"`,
    input: holdInput,
    section: "decide",
    mcp: { shared: { tool: judgeTool, choice: "escalate" } },
    run: (input, context) => judge("escalate", input, context),
    text: renderJudged,
  }),

  "task amend": defineCommand({
    ...onOneTask,
    summary: "Change a task's contract, verifier or dependencies, and allow its changes to a check's script",
    example: `holdpoint task amend 19 --file src/watch.ts -m "The module was renamed"`,
    input: z.strictObject({
      ...reasoned,
      file: z.array(pathPattern).optional().describe("a required path, in place of the old ones"),
      untouched: z.array(pathPattern).optional().describe("a do-not-touch path, in place of the old ones"),
      check: z.array(checkName).optional().describe("a check, in place of the old ones"),
      criterion: z.array(criterionField).max(50).optional().describe("what must be true, in place of the old criteria"),
      after: z.array(taskField).optional().describe("a task to wait for, in place of the old ones"),
      verifyBy: seatField.optional().describe("the seat that verifies"),
      requireCommit: z.boolean().default(false).describe("require a commit"),
      noCommit: z.boolean().default(false).describe("require no commit"),
      noChecks: z.boolean().default(false).describe("require no check"),
      clear: z
        .array(z.enum(["files", "untouched", "after", "verifier", "criteria"]))
        .default([])
        .describe("drop files, untouched, after, verifier or criteria"),
      fromFile: z.boolean().default(false).describe("start from the contract as it now stands in the task's file"),
    }),
    run: (input, context) =>
      judge("amend", input, context, (taskFacts, { work }) => {
        // One that it waits for already may be kept, though its file is gone.
        const kept = (wanted: string): string | undefined =>
          taskFacts.after.find((name) => name === wanted || idFromName(name) === wanted);
        const named = input.after?.map((wanted) => kept(wanted) ?? context.taskFacts(wanted).task.name);
        const after = named ?? (input.clear.includes("after") ? [] : taskFacts.after);
        checkNoCycle(taskFacts.task, after, context.workspace);
        const changes = work.kind === "read" ? work.scriptChanges.map(({ fingerprint }) => fingerprint) : [];
        return {
          terms: {
            contract: amendedContract(input, taskFacts, context.workspace),
            after,
            file_digest: hashValue(taskFacts.task.contract),
            acknowledged: [...new Set([...taskFacts.acknowledged, ...changes])],
          },
        };
      }),
    text: renderJudged,
  }),

  "task reassign": defineCommand({
    ...onOneTask,
    summary: "Address a task to another seat",
    example: `holdpoint task reassign 19 --to OPS -m "It is a deployment matter"`,
    input: z.strictObject({ ...reasoned, to: seatField.describe("the seat that should do it") }),
    run: (input, context) =>
      judge("reassign", input, context, () => {
        checkIsSeat(input.to, context.workspace.team);
        return { to: input.to };
      }),
    text: renderJudged,
  }),

  "task cancel": defineCommand({
    ...onOneTask,
    summary: "Take a task off the board, undone. Its file stays",
    example: `holdpoint task cancel 19 -m "No longer needed"`,
    input: z.strictObject(reasoned),
    run: (input, context) => judge("cancel", input, context),
    text: renderJudged,
  }),

  "task reopen": defineCommand({
    ...onOneTask,
    summary: "Take a done or cancelled task up again",
    example: `holdpoint task reopen 19 -m "It fails on an empty queue"`,
    input: z.strictObject(reasoned),
    run: (input, context) => judge("reopen", input, context),
    text: renderJudged,
  }),

  judgments: defineCommand({
    summary: "List who decided what and why, oldest first",
    example: "holdpoint judgments 19",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField.optional(),
      compare: z.boolean().default(false).describe("add today's facts beside those that the judge saw"),
      limit: z.int().positive().optional().describe("only the latest so many"),
    }),
    positional: ["task"],
    async run({ task, compare, limit = Infinity }, context): Promise<Judgment[]> {
      const judgments = listJudgments(context.workspace, task ? context.taskFacts(task).task : undefined, limit);
      return compare ? besideToday(judgments, context) : judgments;
    },
    text: renderJudgments,
  }),
};

async function besideToday(judgments: Judgment[], { observer, workspace }: Context): Promise<Judgment[]> {
  const today = new Map<string, EvidenceRow[]>();
  for (const name of new Set(judgments.flatMap(({ task, record }) => (record && task?.name) ?? []))) {
    const taskFacts = findTaskFacts(name, workspace);
    if (taskFacts) today.set(name, (await observer.assess(taskFacts, workspace)).rowsNow);
  }
  return judgments.map((judgment) => {
    const rows = today.get(judgment.task?.name ?? "");
    return rows && judgment.record
      ? {
          ...judgment,
          now: { rows, changed: changedSinceJudgment(judgment.record.rows, rows).map(({ fact }) => fact) },
        }
      : judgment;
  });
}

function renderJudged({ judgment, task, verification }: Judged): string {
  const sent = verification ? `\n${verification.id} asks ${verification.seat} to verify it.` : "";
  const next = task.origin === "session" && task.acceptance === "blocked" ? `\n${HEARD_AT_NEXT_PROMPT}` : "";
  return `${formatDecision(judgment)} ${task.id}, which is in ${task.stage}. ${formatFactsSeen(judgment)}.${sent}${next}\n${colors.dim(judgment.path ?? "")}`;
}
