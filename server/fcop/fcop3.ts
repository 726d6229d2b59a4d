import path from "node:path";
import { ADMIN, seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { localIsoTime } from "@/lib/base/time";
import { actingAsLine } from "@/lib/fcop/acting-as";
import { MOVE_TOOLS, type EnvelopeType, type IssueEnvelope, type Stage, type TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { describeLineComment } from "@/lib/fcop/line-comment";
import { DEFAULT_TEAM } from "@/lib/fcop/manifest";
import { nextId, SEAT_NAME, shortId } from "@/lib/fcop/names";
import { DECISIONS } from "@/lib/judgments/judgment";
import { reviewBody } from "@/lib/judgments/review-body";
import { envelopeText } from "./edit-front-matter";
import type {
  EnvelopeWriter,
  IssueDraft,
  JudgmentDraft,
  Layout,
  NewFile,
  Plan,
  ReportDraft,
  Signature,
  TaskDraft,
} from "./format";
import { deliveryFields, termFields } from "./own-fields";
import type { Step } from "./steps";

// The specification shows version 3, but the reference hides any envelope whose version is not 1.
const HEAD = { protocol: "fcop", version: 1 };

const FOLDERS = [
  ...["inbox", "active", "review", "done", "archive"].map((stage) => `_lifecycle/${stage}`),
  "reports",
  "issues",
  "reviews",
  "shared",
];

export const FCOP3_LAYOUT: Layout = { folders: FOLDERS, manifest: newManifest };

function newManifest(at: Date): string {
  const { leader, roles } = DEFAULT_TEAM;
  const manifest = {
    mode: "preset",
    team: "dev-team",
    leader,
    roles,
    lang: "en",
    version: 1,
    created_at: localIsoTime(at),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export class Fcop3Writer implements EnvelopeWriter {
  readonly #folder: string;
  readonly #envelopes: Envelopes;
  readonly #pastNames: (series: string) => string[];

  /** `pastNames` gives those of envelopes whose files may be gone. */
  constructor(folder: string, envelopes: Envelopes, pastNames: (series: string) => string[] = () => []) {
    this.#pastNames = pastNames;
    this.#folder = folder;
    this.#envelopes = envelopes;
  }

  task(draft: TaskDraft, by: Signature): NewFile {
    const { to, title, body, priority, parent } = draft;
    const id = this.#nextId("TASK", by);
    const fields = {
      type: "TASK",
      task_id: id,
      sender: by.role,
      recipient: seatRole(to),
      priority,
      subject: title,
      parent: parent?.name,
      ...termFields(draft),
      transitions: [{ at: by.at.toISOString(), from: null, to: "inbox", by: by.seat, tool: "create_task" }],
    };
    return this.#file("_lifecycle/inbox", `${id}-${by.role}-to-${to}`, fields, body, by);
  }

  report(draft: ReportDraft, by: Signature): Plan {
    const { task, status, body, submits } = draft;
    const id = this.#nextId("REPORT", by);
    const recipient = SEAT_NAME.test(task.sender) ? task.sender : ADMIN;
    const fields = {
      type: "REPORT",
      report_id: id,
      sender: by.role,
      recipient,
      priority: task.priority,
      // The reference links by the id alone. The file name settles it where ids repeat.
      references: [task.id],
      ref_task: task.name,
      status,
      ...deliveryFields(draft),
      created_at: by.at.toISOString(),
    };
    const file = this.#file("reports", `${id}-${by.role}-to-${recipient}`, fields, body, by);
    return { file, steps: [file.step, ...this.#through(task, submits ? ["review"] : [], by)] };
  }

  issue({ title, body, severity, task }: IssueDraft, by: Signature): NewFile {
    const fields = {
      type: "ISSUE",
      reporter: by.role,
      severity,
      status: "open",
      summary: title,
      task_id: task?.id,
      created_at: by.at.toISOString(),
    };
    return this.#file("issues", `${this.#nextId("ISSUE", by)}-${by.role}`, fields, body, by);
  }

  judgment({ task, record, moves }: JudgmentDraft, by: Signature): Plan {
    const subject = `task-${shortId(task.id)
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "x")}`;
    const name = `${this.#nextId("REVIEW", by)}-${by.role}-on-${subject}`;
    const decision = DECISIONS[record.action];
    const fields = {
      type: "REVIEW",
      sender: by.role,
      review_id: name,
      subject_type: "task",
      subject_ref: task.name,
      reviewer_role: by.role,
      decision,
      rationale: record.reason || undefined,
      required_changes:
        decision === "needs_changes" ? [record.reason, ...(record.comments ?? []).map(describeLineComment)] : undefined,
      decided_at: record.at,
      holdpoint: record,
    };
    const file = this.#file("reviews", name, fields, reviewBody(task, record), by);
    return { file, steps: [file.step, ...this.#through(task, moves, by)] };
  }

  closeIssue(issue: IssueEnvelope, resolution: string, by: Signature): Step[] {
    const closed = { status: "closed", closed_at: by.at.toISOString(), closed_by: by.seat };
    // The resolution of an earlier closing is not this one's.
    return [
      { do: "set", path: issue.path, fields: resolution || issue.reopening ? { ...closed, resolution } : closed },
    ];
  }

  reopenIssue(issue: IssueEnvelope, reason: string, by: Signature): Step[] {
    const fields = { status: "open", reopened_at: by.at.toISOString(), reopened_by: by.seat, reopened_for: reason };
    return [{ do: "set", path: issue.path, fields }];
  }

  move(task: TaskEnvelope, to: Stage, by: Signature): Step[] {
    return this.#through(task, [to], by);
  }

  #through(task: TaskEnvelope, stages: readonly Stage[], by: Signature): Step[] {
    const target = stages.at(-1);
    if (!target) return [];
    const to = `${this.#folder}/_lifecycle/${target}/${path.posix.basename(task.path)}`;
    const transitions = stages.map((stage, index) => {
      const from = stages[index - 1] ?? task.stage;
      return { at: by.at.toISOString(), from, to: stage, by: by.seat, tool: MOVE_TOOLS[`${from}>${stage}`] };
    });
    return [{ do: "move", from: task.path, to, transitions }];
  }

  #nextId(type: EnvelopeType, { at }: Signature): string {
    // FCoP 3 counts days by the writer's clock.
    const day = localIsoTime(at).slice(0, 10).replaceAll("-", "");
    const names = this.#envelopes.namedLike(type, day).map(({ name }) => name);
    return nextId(type, day, names.concat(this.#pastNames(`${type}-${day}`)));
  }

  #file(folder: string, name: string, fields: object, body: string, { seat, role }: Signature): NewFile {
    if (!SEAT_NAME.test(role)) throw new Refusal("usage", `"${role}" is not a role that FCoP can put in a file name.`);
    const text = envelopeText({ ...HEAD, ...fields }, seat === role ? body : `${actingAsLine(seat, role)}\n\n${body}`);
    return { name, step: { do: "publish", path: `${this.#folder}/${folder}/${name}.md`, text } };
  }
}
