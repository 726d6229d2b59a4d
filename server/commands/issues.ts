import { Refusal } from "@/lib/commands/refusal";
import { findEnvelope } from "@/lib/fcop/find";
import { byWriting } from "@/lib/fcop/names";
import { mayJudge } from "@/lib/seats/access";
import { roleOf } from "@/lib/seats/seat";
import { issueOf } from "@/lib/workspace/derive";
import { previewOf } from "@/server/store/preview";
import type { Handlers } from "./context";

export const issueHandlers: Handlers<"issue new" | "issue list" | "issue close"> = {
  "issue new"({ title, message, severity, task }, context) {
    const draft = { title, body: message, severity, task: task ? context.dossier(task).task : null };
    const file = context.project.writer.issue(draft, context.signature());
    const issue = previewOf("ISSUE", file);
    context.commit([], [file.step]);
    return issueOf(issue, context.workspace);
  },

  "issue list": ({ all }, { workspace }) =>
    workspace.envelopes
      .all("ISSUE")
      .sort(byWriting)
      .map((issue) => ({ ...issueOf(issue, workspace), closing: workspace.envelopes.closingOf(issue) }))
      .filter(({ closing }) => all || !closing),

  "issue close"({ issue: wanted, message }, context) {
    const { workspace, actor } = context;
    const issue = findEnvelope(workspace.envelopes, "ISSUE", wanted);
    if (issue.fault) throw new Refusal("unreadable", `${issue.path} cannot be read: ${issue.fault}. Correct it first.`);
    if (issue.sender !== roleOf(actor.seat) && !mayJudge(actor, workspace)) {
      throw new Refusal(
        "not_judge",
        `${issue.sender} raised ${issue.id}. Only they, ADMIN or ${workspace.team.leader} close it.`,
      );
    }
    if (!workspace.envelopes.closingOf(issue)) {
      context.commit([], context.project.writer.closeIssue(issue, message, context.signature()));
    }
    return issueOf(findEnvelope(workspace.envelopes, "ISSUE", issue.path), workspace);
  },
};
