import { seatRole } from "@/lib/base/actor";
import { clipped, oneLine } from "@/lib/base/words";
import { withoutActingAsLine } from "@/lib/fcop/acting-as";
import type { IssueEnvelope, ReportEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { idFromName, writtenAt } from "@/lib/fcop/names";
import { listAttempts } from "@/lib/fcop4/attempts";
import { openActions } from "@/lib/judgments/actions";
import { listJudgments } from "@/lib/judgments/list";
import { findVerification } from "@/lib/judgments/verification";
import { filterEntries } from "@/lib/ledger/entry";
import { getAcceptance, isHeld, latestClaim } from "@/lib/tasks/acceptance";
import type { Assessment } from "@/lib/tasks/assess";
import { listDependencies, unmetDependencies } from "@/lib/tasks/dependencies";
import { getLanding, recordedCommits } from "@/lib/tasks/landing";
import { currentReports, type TaskFacts, reportedAt } from "@/lib/tasks/task-facts";
import type { TaskLink, Workspace } from "@/lib/tasks/workspace";
import { toFamilyView, reportLineage } from "./lineage";
import { problemsOfFile } from "./problems";
import type { Issue, Report, Task, TaskDetail } from "./views";

const EXCERPT_LENGTH = 280;

export function toTask(taskFacts: TaskFacts, workspace: Workspace): Task {
  const { envelopes } = workspace;
  const { task, reports, entries } = taskFacts;
  const { acceptance, verdict } = getAcceptance(taskFacts);
  const arrival = task.transitions.at(-1);
  const verification = filterEntries("judgment", entries).findLast((entry) => entry.verification)?.verification;
  const times = [task.modifiedAt, ...reports.map(({ modifiedAt }) => modifiedAt), ...entries.map(({ at }) => at)];
  return {
    id: task.id,
    name: task.name,
    path: task.path,
    title: task.title,
    origin: taskFacts.origin,
    sender: task.sender,
    actingSeat: task.actingSeat,
    recipient: taskFacts.judgments.some(({ to }) => to) ? seatRole(taskFacts.seat) : (task.recipient ?? taskFacts.seat),
    seat: taskFacts.seat,
    priority: task.priority,
    parent: envelopes.findLink(task)?.id ?? null,
    verifies: taskFacts.original && linkTo(taskFacts.original.task),
    verifiedIn: verification ? { id: idFromName(verification), name: verification } : null,
    waitsFor: task.stage === "inbox" ? unmetDependencies(taskFacts, workspace).map(linkTo) : [],
    stage: task.stage,
    stageSince: arrival?.to === task.stage ? arrival.at : null,
    changedAt: times.reduce((a, b) => (a > b ? a : b)),
    reports: reports.map(({ path }) => path),
    claimant: filterEntries("task_claimed", entries).at(-1)?.by.agent ?? null,
    lastReport: unansweredReport(taskFacts),
    claim: latestClaim(taskFacts),
    acceptance,
    landing: getLanding(taskFacts, workspace),
    answersJudge: (acceptance === "unjudged" && isHeld(taskFacts)) || undefined,
    discarded: workspace.fates?.get(task.name) === "discarded" || undefined,
    retired: workspace.ledger.retired.has(task.name) || undefined,
    clashes: workspace.clashes?.get(task.name),
    verdict: verdict && {
      by: verdict.by.seat,
      at: verdict.at,
      override: verdict.override,
      // An acceptance after a release answers no claim of its own.
      claim: taskFacts.judgments.findLast(({ claim }) => claim)?.claim ?? null,
      reason: clipped(oneLine(verdict.reason), EXCERPT_LENGTH),
    },
    problems: problemsOfFile(task, envelopes).map(({ cause }) => cause),
    ...(task.v4 && { attempt: listAttempts(task).length, branchOf: task.v4.branchOf }),
  };
}

export function toTaskDetail(
  taskFacts: TaskFacts,
  { evidence, rowsNow, checks, work }: Assessment,
  workspace: Workspace,
): TaskDetail {
  const { task } = taskFacts;
  const verification = findVerification(taskFacts, workspace);
  return {
    ...toTask(taskFacts, workspace),
    body: task.body,
    contract: taskFacts.contract,
    after: listDependencies(taskFacts, workspace).map(linkTo),
    evidence,
    rowsNow,
    checks,
    hasDelivery: recordedCommits(taskFacts.entries).length > 0,
    delivered: (work.kind === "read" && work.git?.delivered?.hash) || null,
    verification: verification && {
      ...linkTo(verification.task),
      seat: verification.seat,
      stage: verification.task.stage,
    },
    reportFiles: taskFacts.reports.map((report) => toReport(report, taskFacts, workspace)),
    judgments: listJudgments(workspace, task),
    actions: openActions(taskFacts, evidence),
    ...(task.v4 && { attempts: listAttempts(task), family: toFamilyView(task, workspace.envelopes) }),
  };
}

export function toReport(report: ReportEnvelope, taskFacts: TaskFacts, { envelopes }: Workspace): Report {
  const { id, path, sender, actingSeat, status, commits, tests, body } = report;
  const via = envelopes.findLink(report)?.via ?? null;
  const at = reportedAt(report, taskFacts);
  const view = { id, path, task: taskFacts.task.id, via, sender, actingSeat, status, at, commits, tests, body };
  return taskFacts.task.v4 ? { ...view, lineage: reportLineage(report, taskFacts) } : view;
}

export function toIssue(issue: IssueEnvelope, { envelopes }: Workspace): Issue {
  const { id, path, title, sender, severity, body } = issue;
  const open = envelopes.findClosing(issue) === null;
  const task = envelopes.findLink(issue)?.id ?? null;
  return { id, path, title, sender, severity, open, task, at: writtenAt(issue), body };
}

function unansweredReport(taskFacts: TaskFacts): Task["lastReport"] {
  const report = currentReports(taskFacts).at(-1);
  if (!report) return null;
  const { name, status, actingSeat, sender, body } = report;
  // New terms answer a report that the work is blocked, but not one that it is done.
  const answers = ({ action, reports }: JudgmentRecord): boolean =>
    reports.includes(name) && (status !== "done" || (action !== "amend" && action !== "reassign"));
  if (taskFacts.judgments.some(answers)) return null;
  const text = clipped(oneLine(withoutActingAsLine(body)), EXCERPT_LENGTH);
  return { status, by: actingSeat ?? sender, at: reportedAt(report, taskFacts), text };
}

function linkTo({ id, name }: TaskLink): TaskLink {
  return { id, name };
}
