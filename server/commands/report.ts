import * as z from "zod";
import { ADMIN, seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { Evidence } from "@/lib/evidence/evidence";
import type { ReportEnvelope } from "@/lib/fcop/envelope";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { repeatsBlocked } from "@/lib/judgments/repeats";
import type { LedgerFact } from "@/lib/ledger/entry";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { type Assessment, needsWork } from "@/lib/tasks/assess";
import { checkIsSound, checkMayReport } from "@/lib/tasks/claiming";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { toReport } from "@/lib/views/tasks/derive";
import type { Report } from "@/lib/views/tasks/views";
import { renderEvidence } from "@/server/commands/text/evidence";
import { paragraphs } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import type { Observer } from "@/server/evidence/observer";
import { previewEnvelope } from "@/server/fcop/preview";
import { pinRevision } from "@/server/git/revisions";
import { defineCommand } from "./define";
import { revisionField, taskField, textField } from "./fields";
import { completeProof, lacksProof } from "./prove-task";

const provesField = z
  .string()
  .trim()
  .max(500)
  .regex(/^\d+\s*=\s*\S/, "must be a criterion's number, = and a test's name");

type Filed = Report & { evidence: Evidence; advice?: string };

export const reportCommands = {
  report: defineCommand({
    summary: "Report on your task. A report is a claim, and moves nothing",
    details: [
      "Once every check has a result, a done report also compares the old and new tests, which can take several " +
        "runs. A block stands if the work and its evidence are as they were then.",
    ],
    example: `holdpoint report 19 -m "Added the observer" --commit HEAD`,
    section: "work",
    access: "seated",
    writes: true,
    input: z.strictObject({
      task: taskField,
      message: textField.trim().min(1).describe("what you did, in Markdown"),
      commit: z.array(revisionField).max(100).default([]).describe("a commit or range that delivers the work"),
      tests: z.int().nonnegative().optional().describe("how many tests you saw pass"),
      proves: z.array(provesField).max(100).default([]).describe("N=TEST: the test that shows criterion N to be met"),
      status: z.enum(["done", "blocked", "in_progress"]).default("done").describe("done, blocked or in_progress"),
    }),
    positional: ["task"],
    mcp: {},
    run: fileReport,
    async afterwards(report, { task }, context): Promise<Filed> {
      const assess = (observer: Observer): Promise<Assessment> =>
        observer.assess(context.taskFacts(task), context.workspace);
      if (report.status !== "done" || !lacksProof(context.taskFacts(task), await assess(context.observer)))
        return report;
      await context.project.read([]);
      await completeProof(task, context);
      return { ...report, evidence: (await assess(context.observer.again())).evidence };
    },
    text: ({ id, status, evidence, advice }) =>
      paragraphs(`Filed ${id} (${status}).`, renderEvidence(evidence), advice),
  }),
};

interface NewReport {
  task: string;
  message: string;
  commit: string[];
  tests?: number;
  proves: string[];
  status: "done" | "blocked" | "in_progress";
}

export async function fileReport(
  { task: wanted, message, commit, tests, proves, status }: NewReport,
  context: Context,
): Promise<Filed> {
  const taskFacts = await context.held(wanted);
  const { observer, workspace, actor } = context;
  const { worktree } = context.session;
  const { task } = taskFacts;
  checkIsSound(taskFacts);
  checkMayReport(actor, taskFacts, workspace);

  // A revision that git does not know is filed as it was given. The evidence then says that it does not exist.
  const pin = async (revision: string): Promise<string> =>
    (await pinRevision(worktree, revision).catch(() => null)) ?? revision;
  const pinned = await Promise.all(commit.map(pin));
  const submits = taskFacts.original !== null && status === "done";
  const draft = { task, status, body: message, commits: pinned, tests: tests ?? null, submits };
  const standsIn = actor.seat === ADMIN && seatRole(taskFacts.seat) !== "TEAM";
  const signature = context.signature(seatRole(standsIn ? taskFacts.seat : actor.seat));
  const { file, steps } = context.project.writer.report(draft, signature);
  const report = previewEnvelope("REPORT", file);

  const fact: LedgerFact = {
    type: "report",
    task: task.name,
    report: file.name,
    status,
    worktree,
    commits: [],
    submits: submits || undefined,
    proves: proves.length > 0 ? testsByCriterion(proves, taskFacts) : undefined,
  };
  const commits = taskFacts.original ? [] : await ownCommitsOnceFiled(report, fact, taskFacts, context);
  const { acceptance, verdict } = getAcceptance(taskFacts);
  const block = status === "done" && acceptance === "blocked" ? verdict : null;
  const offered =
    block && (await observer.again().evidence(onceFiled(report, { ...fact, commits }, taskFacts, context), workspace));
  const repeats = (offered && repeatsBlocked(block, offered.rows)) || undefined;
  context.commit([{ ...fact, commits, repeats }], steps);
  const advice =
    repeats && block
      ? `${block.by.seat}'s block stands, since nothing has changed: ${reasonWithComments(block)}\nPut that right and report again, or report with status blocked and say why.`
      : undefined;
  const filed = context.taskFacts(task.name);
  return { ...toReport(report, filed, workspace), evidence: await observer.evidence(filed, workspace), advice };
}

function onceFiled(report: ReportEnvelope, fact: LedgerFact, taskFacts: TaskFacts, context: Context): TaskFacts {
  return {
    ...taskFacts,
    reports: [...taskFacts.reports, report],
    entries: [...taskFacts.entries, context.toEntry(fact)],
  };
}

async function ownCommitsOnceFiled(
  report: ReportEnvelope,
  fact: LedgerFact,
  taskFacts: TaskFacts,
  context: Context,
): Promise<string[]> {
  const filed = onceFiled(report, fact, taskFacts, context);
  const work = needsWork(filed) ? await context.observer.work(filed, context.workspace) : null;
  return (work?.kind === "read" && work.git?.own.map(({ hash }) => hash)) || [];
}

function testsByCriterion(proves: string[], { task, contract }: TaskFacts): Record<string, string[]> {
  const criteria = contract?.criteria ?? [];
  const tests: Record<string, string[]> = {};
  for (const pair of proves) {
    const number = Number.parseInt(pair, 10);
    if (!criteria[number - 1])
      throw new Refusal("usage", `${task.id} has no criterion ${number}. It has ${criteria.length || "none"}.`);
    (tests[number] ??= []).push(pair.slice(pair.indexOf("=") + 1).trim());
  }
  return tests;
}
