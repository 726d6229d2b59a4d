import * as z from "zod";
import { seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { type Closing, type IssueEnvelope, type Reopening, SEVERITIES } from "@/lib/fcop/envelope";
import { findEnvelope } from "@/lib/fcop/find";
import { abbreviated, byWriting } from "@/lib/fcop/names";
import { mayJudge } from "@/lib/seats/access";
import { toIssue } from "@/lib/views/tasks/derive";
import type { Issue } from "@/lib/views/tasks/views";
import { table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { previewEnvelope } from "@/server/fcop/preview";
import { defineCommand } from "./define";
import { taskField, textField, titleField } from "./fields";

export interface IssueDetail extends Issue {
  closing: Closing | null;
  reopening: Reopening | null;
}

const issueField = taskField.describe("an issue's number, id or file name");

export const issueCommands = {
  "issue new": defineCommand({
    summary: "Raise an issue",
    example: `holdpoint issue new --title "Staging is down" --severity high --task 19`,
    group: "Raise, list and close issues",
    section: "work",
    access: "seated",
    writes: true,
    input: z.strictObject({
      title: titleField.describe("one line"),
      message: textField.default("").describe("the details, in Markdown"),
      severity: z.enum(SEVERITIES).default("medium").describe("low, medium, high or critical"),
      task: taskField.optional().describe("the task that it concerns"),
    }),
    mcp: {},
    run({ title, message, severity, task }, context): Issue {
      const draft = { title, body: message, severity, task: task ? context.taskFacts(task).task : null };
      const file = context.project.writer.issue(draft, context.signature());
      const issue = previewEnvelope("ISSUE", file);
      context.commit([], [file.step]);
      return toIssue(issue, context.workspace);
    },
    text: (issue) => renderIssues([issue]),
  }),

  "issue list": defineCommand({
    summary: "List open issues",
    example: "holdpoint issue list --all",
    access: "anyone",
    writes: false,
    input: z.strictObject({ all: z.boolean().default(false).describe("add closed issues") }),
    run: ({ all }, { workspace }) =>
      workspace.envelopes
        .all("ISSUE")
        .sort(byWriting)
        .map((issue) => ({
          ...toIssue(issue, workspace),
          closing: workspace.envelopes.findClosing(issue),
          reopening: workspace.envelopes.findReopening(issue),
        }))
        .filter(({ closing }) => all || !closing),
    text: renderIssues,
  }),

  "issue close": defineCommand({
    summary: "Close an issue that you raised or may judge",
    example: `holdpoint issue close 2 -m "Staging is back"`,
    access: "seated",
    writes: true,
    input: z.strictObject({
      issue: issueField,
      message: textField.default("").describe("how it was resolved"),
    }),
    positional: ["issue"],
    run({ issue: wanted, message }, context): Issue {
      const { workspace } = context;
      const issue = findOwnIssue(wanted, "close", context);
      if (!workspace.envelopes.findClosing(issue)) {
        context.commit([], context.project.writer.closeIssue(issue, message, context.signature()));
      }
      return toIssue(findEnvelope(workspace.envelopes, "ISSUE", issue.path), workspace);
    },
    text: (issue) => renderIssues([issue]),
  }),

  "issue reopen": defineCommand({
    summary: "Open a closed issue again",
    example: `holdpoint issue reopen 2 -m "Staging is down again"`,
    access: "seated",
    writes: true,
    input: z.strictObject({ issue: issueField, message: textField.trim().min(1).describe("why it is not resolved") }),
    positional: ["issue"],
    run({ issue: wanted, message }, context): Issue {
      const { workspace } = context;
      const issue = findOwnIssue(wanted, "reopen", context);
      if (!workspace.envelopes.findClosing(issue)) throw new Refusal("wrong_stage", `${issue.id} is open already.`);
      if (issue.archived)
        throw new Refusal("wrong_stage", `${issue.id} is archived. Raise a new one, with \`holdpoint issue new\`.`);
      context.commit([], context.project.writer.reopenIssue(issue, message, context.signature()));
      return toIssue(findEnvelope(workspace.envelopes, "ISSUE", issue.path), workspace);
    },
    text: (issue) => renderIssues([issue]),
  }),
};

/** One that the caller raised or may judge. */
function findOwnIssue(wanted: string, deed: string, { workspace, actor }: Context): IssueEnvelope {
  const issue = findEnvelope(workspace.envelopes, "ISSUE", wanted);
  if (issue.fault) throw new Refusal("unreadable", `${issue.path} cannot be read: ${issue.fault}. Correct it first.`);
  if (issue.sender === seatRole(actor.seat) || mayJudge(actor, workspace)) return issue;
  throw new Refusal(
    "not_judge",
    `${issue.sender} raised ${issue.id}. Only they, ADMIN or ${workspace.team.leader} ${deed} it.`,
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
