import { seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { findEnvelope } from "@/lib/fcop/find";
import { byWriting } from "@/lib/fcop/names";
import { mayJudge } from "@/lib/seats/access";
import { toIssue } from "@/lib/views/tasks/derive";
import { previewEnvelope } from "@/server/fcop/preview";
import type { Handlers } from "./define";

export const issueHandlers: Handlers<"issue new" | "issue list" | "issue close"> = {
  "issue new"({ title, message, severity, task }, context) {
    const draft = { title, body: message, severity, task: task ? context.taskFacts(task).task : null };
    const file = context.project.writer.issue(draft, context.signature());
    const issue = previewEnvelope("ISSUE", file);
    context.commit([], [file.step]);
    return toIssue(issue, context.workspace);
  },

  "issue list": ({ all }, { workspace }) =>
    workspace.envelopes
      .all("ISSUE")
      .sort(byWriting)
      .map((issue) => ({ ...toIssue(issue, workspace), closing: workspace.envelopes.findClosing(issue) }))
      .filter(({ closing }) => all || !closing),

  "issue close"({ issue: wanted, message }, context) {
    const { workspace, actor } = context;
    const issue = findEnvelope(workspace.envelopes, "ISSUE", wanted);
    if (issue.fault) throw new Refusal("unreadable", `${issue.path} cannot be read: ${issue.fault}. Correct it first.`);
    if (issue.sender !== seatRole(actor.seat) && !mayJudge(actor, workspace)) {
      throw new Refusal(
        "not_judge",
        `${issue.sender} raised ${issue.id}. Only they, ADMIN or ${workspace.team.leader} close it.`,
      );
    }
    if (!workspace.envelopes.findClosing(issue)) {
      context.commit([], context.project.writer.closeIssue(issue, message, context.signature()));
    }
    return toIssue(findEnvelope(workspace.envelopes, "ISSUE", issue.path), workspace);
  },
};
