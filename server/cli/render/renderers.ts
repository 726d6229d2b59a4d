import colors from "picocolors";
import type { CommandName, ResultOf } from "@/lib/commands/table";
import type { Initialised } from "@/lib/commands/workspace";
import type { Problem } from "@/lib/workspace/views";
import { renderActivity } from "./activity";
import { renderEvidence } from "./evidence";
import { renderJudged, renderJudgments } from "./judgments";
import { paragraphs, table } from "./layout";
import { renderIdentity, renderSeats } from "./seats";
import { renderDetail, renderIssues, renderTask, renderTasks } from "./tasks";

interface Renderer<Result> {
  text: (result: Result) => string;
  asJson?: (result: Result) => string;
  /** The command ran, but its answer is "no": exit 1. */
  failed?: (result: Result) => boolean;
}

export const RENDERERS: { [Name in CommandName]: Renderer<ResultOf<Name>> } = {
  init: { text: renderInitialised },
  activity: { text: renderActivity, asJson: (events) => events.map((event) => JSON.stringify(event)).join("\n") },
  doctor: { text: ({ problems }) => renderProblems(problems), failed: ({ problems }) => problems.length > 0 },
  "task new": { text: renderTask },
  "task start": { text: renderTask },
  "task list": { text: renderTasks },
  "task show": { text: renderDetail },
  "task claim": { text: renderTask },
  "task archive": { text: renderTask },
  report: { text: ({ id, status, evidence }) => paragraphs(`Filed ${id} (${status}).`, renderEvidence(evidence)) },
  evidence: { text: renderEvidence, failed: ({ complete }) => !complete },
  "issue new": { text: (issue) => renderIssues([issue]) },
  "issue list": { text: renderIssues },
  "issue close": { text: (issue) => renderIssues([issue]) },
  block: { text: renderJudged },
  release: { text: renderJudged },
  accept: { text: renderJudged },
  judgments: { text: renderJudgments },
  "seat list": { text: renderSeats },
  "seat assign": { text: renderSeats },
  "seat vacate": { text: renderSeats },
  whoami: { text: renderIdentity },
};

function renderInitialised({ root, written, roles }: Initialised): string {
  const done = written.length > 0 ? `Wrote ${written.join(", ")}.` : "Everything was there already.";
  const worker = roles.includes("DEV") ? "DEV" : roles[0];
  return paragraphs(
    `Workspace ready in ${root}, with the seats ${roles.join(", ")}.\n${done}`,
    `Next:\n${table([
      ["  holdpoint", colors.dim("open the dashboard")],
      [`  holdpoint seat assign ${worker} my-agent`, colors.dim("seat an agent started with HOLDPOINT_AGENT=my-agent")],
      [`  holdpoint task new --to ${worker} --title "…"`, colors.dim("send it a task")],
    ])}`,
  );
}

function renderProblems(problems: Problem[]): string {
  if (problems.length === 0) return "No problems found.";
  return paragraphs(
    ...problems.map(({ path, cause, remedy }) => `${colors.yellow("!")} ${path}\n  ${cause}\n  ${colors.dim(remedy)}`),
  );
}
