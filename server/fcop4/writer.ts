import { ADMIN } from "@/lib/base/actor";
import type { IssueEnvelope, Stage, TaskEnvelope } from "@/lib/fcop/envelope";
import { currentAttemptId } from "@/lib/fcop4/attempts";
import { checkIsRelatable } from "@/lib/fcop4/gates";
import { DECISIONS } from "@/lib/judgments/judgment";
import { reviewBody } from "@/lib/judgments/review-body";
import { lacksReport } from "@/lib/tasks/report-row";
import type {
  EnvelopeWriter,
  IssueDraft,
  JudgmentDraft,
  NewFile,
  Plan,
  ReportDraft,
  Signature,
  TaskDraft,
} from "@/server/fcop/format";
import { deliveryFields, termFields } from "@/server/fcop/own-fields";
import type { Step } from "@/server/fcop/steps";
import { planCreate } from "./create";
import { newUrn } from "./kernel";
import { planFile } from "./writer-files";
import { MovePlan, type Site } from "./move-plan";

export class Fcop4Writer implements EnvelopeWriter {
  readonly #site: Site;

  constructor(site: Site) {
    this.#site = site;
  }

  task(draft: TaskDraft, by: Signature): NewFile {
    const { to, title, body, priority, parent, operationId } = draft;
    if (parent) checkIsRelatable(parent);
    const request = {
      operation_id: operationId ?? newUrn(),
      sender: by.seat,
      recipient: to,
      subject: title,
      body,
      priority,
      parent: parent?.id ?? null,
      branch_of: null,
      references: [],
    };
    return planCreate(this.#site.kernel, request, by.at, termFields(draft));
  }

  report(draft: ReportDraft, by: Signature): Plan {
    const statement = { fields: deliveryFields(draft), body: draft.body };
    const movePlan = new MovePlan(this.#site, draft.task, by);
    const file = movePlan.report(draft.status, statement);
    if (draft.submits) movePlan.go("review", statement);
    return { file, steps: movePlan.steps };
  }

  issue({ title, body, severity, task }: IssueDraft, by: Signature): NewFile {
    if (task) checkIsRelatable(task);
    const fields = { subject_ref: this.#subject(task), severity, references: [], subject: title };
    return planFile(this.#site.kernel.workspaceId, { type: "ISSUE", recipient: ADMIN, fields, body }, by);
  }

  judgment({ task, record, moves }: JudgmentDraft, by: Signature): Plan {
    const statement = {
      fields: { rationale: record.reason || undefined, holdpoint: record },
      body: reviewBody(task, record),
    };
    const movePlan = new MovePlan(this.#site, task, by);
    // Nothing reaches review without a report, so a judge who does without one answers for that in their own.
    if (record.override && moves.includes("review") && (lacksReport(record.rows) || !movePlan.hasReport)) {
      movePlan.report("overridden", {
        fields: {},
        body: `No report offers this work. ${by.seat} overrode that: ${record.reason}`,
      });
    }
    const decisive = moves.map((to) => movePlan.go(to, statement)).at(-1);
    const file = decisive ?? movePlan.assess(DECISIONS[record.action], currentAttemptId(task), statement);
    return { file, steps: movePlan.steps };
  }

  /** An ISSUE is never edited and has no status, so a review closes it. */
  closeIssue(issue: IssueEnvelope, resolution: string, by: Signature): Step[] {
    return this.#assessIssue(issue, "closed", resolution, by);
  }

  reopenIssue(issue: IssueEnvelope, reason: string, by: Signature): Step[] {
    return this.#assessIssue(issue, "reopened", reason, by);
  }

  #assessIssue(issue: IssueEnvelope, decision: string, body: string, by: Signature): Step[] {
    const { kernel, envelopes } = this.#site;
    const fields = {
      subject_ref: this.#subject(envelopes.findLink(issue)?.task),
      review_kind: "assessment",
      decision,
      references: [issue.id],
    };
    const recipient = issue.actingSeat ?? issue.sender;
    return [planFile(kernel.workspaceId, { type: "REVIEW", recipient, fields, body }, by).step];
  }

  move(task: TaskEnvelope, to: Stage, by: Signature): Step[] {
    const movePlan = new MovePlan(this.#site, task, by);
    movePlan.go(to, { fields: {}, body: `${by.seat} moves ${task.id} from ${task.stage} to ${to}.` });
    return movePlan.steps;
  }

  #subject(task?: TaskEnvelope | null): string {
    return task?.id ?? `workspace:${this.#site.kernel.workspaceId}`;
  }
}
