import { Refusal } from "@/lib/base/refusal";
import type { Stage, TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { authorizationFields, checkIsAdopted, type Grant, PROFILE } from "@/lib/fcop4/authorization";
import { sortedSet, timestamp } from "@/lib/fcop4/canonical";
import {
  checkIsRelatable,
  checkRootIsOpen,
  presentHead,
  requireAttempt,
  requireConvergence,
  requireHead,
  requireSubmitted,
} from "@/lib/fcop4/gates";
import type { Cited, Move } from "@/lib/fcop4/receipts";
import type { NewFile, Signature } from "@/server/fcop/format";
import type { Step } from "@/server/fcop/steps";
import { type Kernel, newUrn } from "./kernel";
import { taskAssignee, cite, type FileDraft, planFile } from "./writer-files";

/** The workspace, as far as planning needs it. */
export interface Site {
  kernel: Kernel;
  envelopes: Envelopes;
  isAdopted: boolean;
}

/** What a REVIEW or REPORT says in its author's words. The plan adds what the protocol asks for. */
type Statement = Pick<FileDraft, "fields" | "body">;

/** Plans one task's way through its gates: the files that each gate needs, and then the moves that cite them. */
export class MovePlan {
  readonly #site: Site;
  readonly #task: TaskEnvelope;
  readonly #by: Signature;
  readonly #files: NewFile[] = [];
  readonly #moves: Move[] = [];
  /** The report that this movePlan files or submits. The workspace does not show that yet. */
  #head: Cited | null = null;

  constructor(site: Site, task: TaskEnvelope, by: Signature) {
    this.#site = site;
    this.#task = task;
    this.#by = by;
  }

  get steps(): Step[] {
    const moves = this.#moves.length > 0 ? this.#site.kernel.planMoves(this.#task, this.#moves) : [];
    return [...this.#files.map(({ step }) => step), ...moves];
  }

  get hasReport(): boolean {
    return presentHead(this.#task, this.#site.envelopes) !== null;
  }

  /** The attempt's first report, or the replacement of its head. */
  report(result: string, { fields, body }: Statement): NewFile {
    const { envelopes } = this.#site;
    const task = this.#task;
    checkRootIsOpen(task, envelopes);
    const replaced = presentHead(task, envelopes);
    const own = {
      attempt_id: requireAttempt(task),
      result,
      report_kind: replaced ? "replacement" : "final",
      references: replaced ? [replaced.id] : [],
    };
    const file = this.#file("REPORT", task.actingSeat ?? task.sender, { fields: { ...own, ...fields }, body });
    this.#head = cite(file);
    return file;
  }

  /** A review that opens no gate. */
  assess(decision: string, attempt: string | null, { fields, body }: Statement): NewFile {
    return this.#review("assessment", decision, [], { fields: { attempt_id: attempt ?? undefined, ...fields }, body });
  }

  /** Makes one of the transitions T2 to T7. Returns the review that decides it, where its gate takes one. */
  go(to: Stage, statement: Statement): NewFile | null {
    const from = this.#moves.at(-1)?.to ?? this.#task.stage;
    if (to === "active") checkRootIsOpen(this.#task, this.#site.envelopes);
    switch (`${from}>${to}`) {
      case "inbox>active":
        return this.#claim();
      case "active>review":
        return this.#submit();
      case "review>done":
        return this.#answer("acceptance", "approved", this.#grant(from, to), statement);
      case "review>active":
        return this.#answer("rejection", "rejected", this.#grant(from, to), statement);
      case "done>active":
        return this.#reopen(this.#grant(from, to), statement);
      case "done>archive":
        return this.#archive(this.#grant(from, to), statement);
      default:
        throw new Refusal("wrong_stage", `FCoP 4 has no move from ${from} to ${to}.`, "INVALID_TRANSITION");
    }
  }

  #claim(): null {
    this.#move({ to: "active", attempt: newUrn(), evidence: [] });
    return null;
  }

  #submit(): null {
    this.#head ??= requireHead(this.#task, this.#site.envelopes);
    this.#move({ to: "review", attempt: requireAttempt(this.#task), evidence: [this.#head] });
    return null;
  }

  /** An acceptance or a rejection is its own authorization. */
  #answer(kind: string, decision: string, grant: Grant, statement: Statement): NewFile {
    const head = this.#head ?? requireSubmitted(this.#task, this.#site.envelopes);
    const review = this.#review(kind, decision, [head], this.#authorizing(grant, statement));
    this.#spend(review, grant, [head, cite(review)]);
    return review;
  }

  /** A reopening may not be, so a second review authorizes it. */
  #reopen(grant: Grant, { fields, body }: Statement): NewFile {
    const review = this.#review("reopen", "approved", [], { fields: { attempt_id: grant.attempt, ...fields }, body });
    const permission = this.#authorizing(grant, {
      fields: {},
      body: `Reopen ${this.#task.id}, as ${review.name} says.`,
    });
    this.#spend(this.#review("authorization", "authorize", [cite(review)], permission), grant, [cite(review)]);
    return review;
  }

  #archive(alone: Grant, statement: Statement): NewFile {
    const { evidence = [], familyDigest } = requireConvergence(this.#task, this.#site.envelopes) ?? {};
    const grant = { ...alone, familyDigest };
    const review = this.#review(
      "authorization",
      "authorize",
      evidence.slice(0, 1),
      this.#authorizing(grant, statement),
    );
    this.#spend(review, grant, evidence);
    return review;
  }

  #grant(from: Stage, to: Stage): Grant {
    const grant = { from, to, attempt: requireAttempt(this.#task) };
    checkIsAdopted(this.#site.isAdopted, this.#task.id, grant);
    return grant;
  }

  #authorizing(grant: Grant, { fields, body }: Statement): Statement {
    return { fields: { ...authorizationFields(grant, this.#by.seat, timestamp(this.#by.at)), ...fields }, body };
  }

  #spend(authorization: NewFile, { to, attempt, familyDigest }: Grant, evidence: Cited[]): void {
    this.#move({
      to,
      attempt: to === "active" ? newUrn() : attempt,
      evidence,
      authorization: { ...cite(authorization), profile: PROFILE, attempt },
      familyDigest,
    });
  }

  #move(move: Omit<Move, "by" | "at">): void {
    this.#moves.push({ ...move, by: this.#by.seat, at: this.#by.at });
  }

  #review(kind: string, decision: string, cited: Cited[], { fields, body }: Statement): NewFile {
    const own = { review_kind: kind, decision, references: sortedSet(cited.map(({ id }) => id)) };
    return this.#file("REVIEW", taskAssignee(this.#task), { fields: { ...own, ...fields }, body });
  }

  #file(type: FileDraft["type"], recipient: string, { fields, body }: Statement): NewFile {
    checkIsRelatable(this.#task);
    const draft = { type, recipient, fields: { subject_ref: this.#task.id, ...fields }, body };
    const file = planFile(this.#site.kernel.workspaceId, draft, this.#by);
    this.#files.push(file);
    return file;
  }
}
