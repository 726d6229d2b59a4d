import type { Assessment } from "@/lib/evidence/evaluate";
import { withoutActingAsLine } from "@/lib/fcop/acting-as";
import type { IssueEnvelope, ReportEnvelope } from "@/lib/fcop/envelope";
import { idOf, writtenAt } from "@/lib/fcop/names";
import { attemptsOf } from "@/lib/fcop4/attempts";
import { openActions } from "@/lib/judgments/gates";
import { judgmentsOf } from "@/lib/judgments/list";
import type { JudgmentRecord } from "@/lib/judgments/record";
import { claimOf, standingOf } from "@/lib/judgments/standing";
import { verificationOf } from "@/lib/judgments/verification";
import { entriesOf } from "@/lib/ledger/entry";
import { roleOf } from "@/lib/seats/seat";
import { clipped, oneLine } from "@/lib/text/words";
import { dependenciesOf, unmetDependencies } from "./dependencies";
import { currentReports, type Dossier, reportedAt } from "./dossier";
import { familyViewOf, lineageOf } from "./lineage";
import { problemsOfFile } from "./problems";
import type { Issue, Report, Task, TaskDetail, TaskLink } from "./views";
import type { Workspace } from "./workspace";

const EXCERPT_LENGTH = 280;

export function taskOf(dossier: Dossier, workspace: Workspace): Task {
  const { envelopes } = workspace;
  const { task, reports, entries } = dossier;
  const { acceptance, verdict } = standingOf(dossier);
  const arrival = task.transitions.at(-1);
  const verification = entriesOf("judgment", entries).findLast((entry) => entry.verification)?.verification;
  const times = [task.modifiedAt, ...reports.map(({ modifiedAt }) => modifiedAt), ...entries.map(({ at }) => at)];
  return {
    id: task.id,
    name: task.name,
    path: task.path,
    title: task.title,
    sender: task.sender,
    actingSeat: task.actingSeat,
    recipient: dossier.judgments.some(({ to }) => to) ? roleOf(dossier.seat) : (task.recipient ?? dossier.seat),
    seat: dossier.seat,
    priority: task.priority,
    parent: envelopes.linkOf(task)?.id ?? null,
    verifies: dossier.original && linkTo(dossier.original.task),
    verifiedIn: verification ? { id: idOf(verification), name: verification } : null,
    waitsFor: task.stage === "inbox" ? unmetDependencies(dossier, workspace).map(linkTo) : [],
    stage: task.stage,
    stageSince: arrival?.to === task.stage ? arrival.at : null,
    changedAt: times.reduce((a, b) => (a > b ? a : b)),
    reports: reports.map(({ path }) => path),
    claimant: entriesOf("task_claimed", entries).at(-1)?.by.agent ?? null,
    lastReport: lastReportOf(dossier),
    claim: claimOf(dossier),
    acceptance,
    verdict: verdict && {
      by: verdict.by.seat,
      at: verdict.at,
      override: verdict.override,
      claim: verdict.claim ?? null,
      reason: clipped(oneLine(verdict.reason), EXCERPT_LENGTH),
    },
    problems: problemsOfFile(task, envelopes).map(({ cause }) => cause),
    ...(task.v4 && { attempt: attemptsOf(task).length, branchOf: task.v4.branchOf }),
  };
}

export function detailOf(dossier: Dossier, { evidence, checks, work }: Assessment, workspace: Workspace): TaskDetail {
  const { task } = dossier;
  const verification = verificationOf(dossier, workspace);
  return {
    ...taskOf(dossier, workspace),
    body: task.body,
    contract: dossier.contract,
    after: dependenciesOf(dossier, workspace).map(linkTo),
    evidence,
    checks,
    delivered: (work.kind === "read" && work.git?.delivered?.hash) || null,
    verification: verification && {
      ...linkTo(verification.task),
      seat: verification.seat,
      stage: verification.task.stage,
    },
    reportFiles: dossier.reports.map((report) => reportOf(report, dossier, workspace)),
    judgments: judgmentsOf(workspace, task),
    actions: openActions(dossier, evidence),
    ...(task.v4 && { attempts: attemptsOf(task), family: familyViewOf(task, workspace.envelopes) }),
  };
}

export function reportOf(report: ReportEnvelope, dossier: Dossier, { envelopes }: Workspace): Report {
  const { id, path, sender, actingSeat, status, commits, tests, body } = report;
  const via = envelopes.linkOf(report)?.via ?? null;
  const at = reportedAt(report, dossier);
  const view = { id, path, task: dossier.task.id, via, sender, actingSeat, status, at, commits, tests, body };
  return dossier.task.v4 ? { ...view, lineage: lineageOf(report, dossier) } : view;
}

export function issueOf(issue: IssueEnvelope, { envelopes }: Workspace): Issue {
  const { id, path, title, sender, severity, body } = issue;
  const open = envelopes.closingOf(issue) === null;
  const task = envelopes.linkOf(issue)?.id ?? null;
  return { id, path, title, sender, severity, open, task, at: writtenAt(issue), body };
}

function lastReportOf(dossier: Dossier): Task["lastReport"] {
  const report = currentReports(dossier).at(-1);
  if (!report) return null;
  const { name, status, actingSeat, sender, body } = report;
  // New terms answer a report that the work is blocked, but not one that it is done.
  const answers = ({ action, reports }: JudgmentRecord): boolean =>
    reports.includes(name) && (status !== "done" || (action !== "amend" && action !== "reassign"));
  if (dossier.judgments.some(answers)) return null;
  const text = clipped(oneLine(withoutActingAsLine(body)), EXCERPT_LENGTH);
  return { status, by: actingSeat ?? sender, at: reportedAt(report, dossier), text };
}

function linkTo({ id, name }: TaskLink): TaskLink {
  return { id, name };
}
