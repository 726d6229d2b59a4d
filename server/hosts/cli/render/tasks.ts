import colors from "picocolors";
import { clipped, count } from "@/lib/base/words";
import type { taskCommands } from "@/lib/commands/tasks";
import { abbreviated } from "@/lib/fcop/names";
import type { Issue, Task, TaskDetail } from "@/lib/views/tasks/views";
import { renderActivity } from "./activity";
import { renderChecks } from "./checks";
import { renderEvidence } from "./evidence";
import { renderJudgments } from "./judgments";
import { indented, localTime, paragraphs, quoted, table } from "./layout";
import { renderAttempts, renderFamily, renderReports } from "./lineage";
import type { Renderers } from "./renderer";

export const taskRenderers: Renderers<keyof typeof taskCommands> = {
  "task new": { text: renderTask },
  "task start": { text: renderTask },
  "task list": { text: renderTasks },
  "task show": { text: renderDetail },
  "task claim": { text: renderTask },
  "task brief": { text: ({ text }) => text },
  "task timeline": { text: renderActivity },
  "task archive": { text: renderTask },
  report: { text: ({ id, status, evidence }) => paragraphs(`Filed ${id} (${status}).`, renderEvidence(evidence)) },
  "issue new": { text: (issue) => renderIssues([issue]) },
  "issue list": { text: renderIssues },
  "issue close": { text: (issue) => renderIssues([issue]) },
};

function renderTask(task: Task): string {
  return `${colors.bold(task.id)}  ${task.title}\n${formatRoute(task)} · ${task.priority} · in ${task.stage}${branching(task)}${waiting(task)}\n${colors.dim(task.path)}`;
}

function renderTasks(tasks: Task[]): string {
  if (tasks.length === 0) return `No tasks yet. Dispatch one: holdpoint task new --to DEV --title "…"`;
  const broken = tasks.filter(({ problems }) => problems.length > 0).length;
  return paragraphs(
    table(
      tasks.map((task) => [
        abbreviated(task.id),
        task.stage,
        formatRoute(task),
        task.claim ? "claims done" : "-",
        formatAcceptance(task),
        (task.problems.length > 0 ? colors.yellow("! ") : "") +
          clipped(task.title, 80) +
          branching(task) +
          waiting(task),
      ]),
      ["ID", "STAGE", "ROUTE", "CLAIM", "ACCEPTANCE", "TITLE"],
    ),
    broken > 0 && colors.yellow(`! ${count(broken, "task file")} with a problem. See \`holdpoint doctor\`.`),
  );
}

function renderDetail(task: TaskDetail): string {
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

function renderIssues(issues: Issue[]): string {
  if (issues.length === 0) return "No issues.";
  return table(
    issues.map(({ id, open, severity, sender, task, title }) => [
      abbreviated(id),
      open ? "open" : "closed",
      severity,
      sender,
      task ? abbreviated(task) : "-",
      title,
    ]),
    ["ID", "STATUS", "SEVERITY", "FROM", "TASK", "TITLE"],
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

function formatRoute({ sender, actingSeat, seat }: Task): string {
  return `${actingSeat ?? sender} → ${seat}`;
}

function formatAcceptance({ acceptance, verdict, stage }: Task): string {
  if (verdict?.override) return colors.yellow(`${acceptance} by override`);
  if (acceptance === "blocked") return colors.red(acceptance);
  if (acceptance === "accepted") return colors.green(acceptance);
  return acceptance === "unjudged" && stage === "done" ? colors.yellow("never judged") : acceptance;
}
