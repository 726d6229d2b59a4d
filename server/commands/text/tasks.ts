import colors from "picocolors";
import { clipped, count } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/result";
import type { CheckRun, Checks } from "@/lib/evidence/checks/run";
import { abbreviated, shortId } from "@/lib/fcop/names";
import { describeClash, describeLanding } from "@/lib/tasks/landing";
import type { Task, TaskDetail } from "@/lib/views/tasks/views";
import { RESULTS } from "./checks";
import { renderEvidence } from "./evidence";
import { renderJudgments } from "./judgments";
import { indented, localTime, paragraphs, quoted, table } from "./layout";
import { renderAttempts, renderFamily, renderReports } from "./lineage";

/** With the branch that its `landing` speaks of, where git or the settings name one. */
export type WithBranch<Shown extends Task> = Shown & { landsOn?: string };

/** The claim, the author's run and the verifier's, side by side. */
function renderChecks({ claimedTests, checks, sources }: Checks): string {
  if (checks.length === 0) return "";
  const cell = (run: CheckRun | null): string =>
    run
      ? `${RESULTS[run.result]} ${describeRun(run)}${run.current ? "" : colors.yellow(" (stale)")}`
      : colors.dim("not run");
  const claim = claimedTests === null ? "" : `The report claims ${count(claimedTests, "test")}. `;
  const rows = checks.map(({ name, author, verifier }) => [name, cell(author), cell(verifier)]);
  return `${table(rows, ["CHECK", "AUTHOR'S RUN", "VERIFIER'S FRESH RUN"], { overflow: "wrap" })}\n${claim}${count(sources.length, "independent source")}.`;
}

export function renderTask(task: Task): string {
  return `${colors.bold(task.id)}  ${task.title}\n${formatRoute(task)} · ${task.priority} · in ${task.stage}${branching(task)}${waiting(task)}\n${colors.dim(task.path)}`;
}

export function renderTasks(tasks: WithBranch<Task>[]): string {
  if (tasks.length === 0) return `No tasks yet. Dispatch one: holdpoint task new --to DEV --title "…"`;
  const showsLanding = tasks.some(hasLandingNews);
  const broken = tasks.filter(({ problems }) => problems.length > 0).length;
  return paragraphs(
    table(
      tasks.map((task) => [
        abbreviated(task.id),
        task.stage,
        formatRoute(task),
        task.claim ? "claims done" : "-",
        formatAcceptance(task),
        ...(showsLanding ? [hasLandingNews(task) ? formatLanding(task) : "-"] : []),
        (task.problems.length > 0 ? colors.yellow("! ") : "") +
          clipped(task.title, 80) +
          branching(task) +
          waiting(task),
      ]),
      ["ID", "STAGE", "ROUTE", "CLAIM", "ACCEPTANCE", ...(showsLanding ? ["LANDING"] : []), "TITLE"],
    ),
    broken > 0 && colors.yellow(`! ${count(broken, "task file")} with a problem. See \`holdpoint doctor\`.`),
  );
}

export function renderDetail(task: WithBranch<TaskDetail>): string {
  const { claim, verdict, stageSince } = task;
  return paragraphs(
    renderTask(task),
    task.problems.map((cause) => colors.yellow(`! ${cause}`)).join("\n"),
    table([
      [
        colors.dim("Claim"),
        claim ? `${claim.by}: ${quoted(claim.text)}` : verdict ? "none since the last judgment" : "none",
      ],
      [colors.dim("Stage"), stageSince ? `${task.stage}, since ${localTime(stageSince)}` : task.stage],
      [
        colors.dim("Acceptance"),
        formatAcceptance(task) + (verdict ? `, by ${verdict.by} at ${localTime(verdict.at)}` : ""),
      ],
      ...(task.hasDelivery
        ? [[colors.dim("Landing"), formatLanding(task) + (task.landing.reason ? `: ${task.landing.reason}` : "")]]
        : []),
      ...(task.clashes ?? []).map((clash) => ["", colors.yellow(describeClash(clash))]),
      ...(task.stuck ? [[colors.dim("Stuck"), colors.yellow(task.stuck.text)]] : []),
    ]),
    indented(task.body),
    renderEvidence(task.evidence),
    renderChecks(task.checks),
    renderAttempts(task.attempts ?? []),
    renderReports(task.reportFiles),
    renderFamily(task.family ?? null),
    task.judgments.length > 0 && renderJudgments(task.judgments),
  );
}

function branching({ branchOf }: Task): string {
  return branchOf ? ` · branch of ${abbreviated(branchOf)}` : "";
}

function waiting({ waitsFor }: Task): string {
  return waitsFor.length > 0
    ? colors.yellow(` · waits for ${waitsFor.map(({ id }) => abbreviated(id)).join(", ")}`)
    : "";
}

function hasLandingNews({ landing, discarded, clashes }: Task): boolean {
  return landing.state !== "not_landed" || discarded === true || clashes !== undefined;
}

function formatLanding(task: WithBranch<Task>): string {
  const { landing, clashes, landsOn } = task;
  if (landing.state === "conflict" || landing.state === "failing") return colors.red(describeLanding(task, landsOn));
  if (clashes) return colors.yellow(`clashes with ${clashes.map(({ id }) => shortId(id)).join(", ")}`);
  return describeLanding(task, landsOn);
}

function formatRoute({ sender, actingSeat, seat }: Task): string {
  return `${actingSeat ?? sender} → ${seat}`;
}

function formatAcceptance({ acceptance, verdict, stage }: Task): string {
  if (verdict?.override) return colors.yellow(`${acceptance} by override`);
  if (acceptance === "blocked") return colors.red(acceptance);
  if (acceptance === "accepted") return colors.green(acceptance);
  return acceptance === "unjudged" && stage === "done" ? colors.yellow("never judged") : acceptance;
}
