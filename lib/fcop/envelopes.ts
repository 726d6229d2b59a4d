import type {
  Closing,
  Envelope,
  IssueEnvelope,
  Reopening,
  ReportEnvelope,
  ReviewEnvelope,
  TaskEnvelope,
} from "./envelope";
import { BRANCH_OF, branchKey, EnvelopeIndex, type Listed, threadKey } from "./envelope-index";
import { byWriting, idFromName, writtenAt } from "./names";

/** The task that a file refers to. `task` is null where that file is absent, or several fit. */
interface Link {
  id: string;
  via: string;
  task: TaskEnvelope | null;
}

/** A workspace's envelopes, and how they name each other. Links are resolved when asked for, so files may come and go in any order. */
export class Envelopes extends EnvelopeIndex {
  /** More than one where a task is in two folders. */
  tasksNamed(name: string): TaskEnvelope[] {
    return this.withId("TASK", idFromName(name)).filter((task) => task.name === name);
  }

  /** The tasks whose view may change when this file does. */
  tasksAround(file: Listed): TaskEnvelope[] {
    const named = file.type === "TASK" ? [file.id] : file.keys.filter((key) => key !== file.id);
    const tasks = named.flatMap((key) => this.under("TASK", key));
    const formerRoots = file.keys.flatMap((key) => (key.startsWith(BRANCH_OF) ? key.slice(BRANCH_OF.length) : []));
    const isRoot = file.type === "TASK" && this.listedUnder(branchKey(file.id)).length > 0;
    const roots = new Set([
      ...formerRoots,
      ...(isRoot ? [file.id] : []),
      ...tasks.flatMap((task) => familyRootId(task) ?? []),
    ]);
    return [...tasks, ...[...roots].flatMap((id) => [...this.withId("TASK", id), ...this.findBranches(id)])];
  }

  /** The tasks whose `branch_of` is this id. */
  findBranches(root: string): TaskEnvelope[] {
    return this.under("TASK", branchKey(root), { mentions: root });
  }

  /** Null while it is open. FCoP 4 never edits an issue, so there a review closes it. */
  findClosing(issue: IssueEnvelope): Closing | null {
    if (issue.closing) return issue.closing;
    const reviews = this.#decisionsOn(issue);
    const review = reviews[reviews.findLastIndex(isReopening) + 1];
    if (!review) return null;
    return { by: review.actingSeat ?? review.sender, at: review.createdAt, resolution: review.rationale || null };
  }

  /** The latest. Null if it was never reopened. */
  findReopening(issue: IssueEnvelope): Reopening | null {
    const review = this.#decisionsOn(issue).findLast(isReopening);
    if (!review) return issue.reopening ?? null;
    return { by: review.actingSeat ?? review.sender, at: writtenAt(review), reason: review.rationale || null };
  }

  #decisionsOn({ id }: IssueEnvelope): ReviewEnvelope[] {
    return this.under("REVIEW", id, { mentions: id }).sort(byWriting);
  }

  findReports(task: TaskEnvelope): ReportEnvelope[] {
    const named = this.under("REPORT", task.id);
    const near = task.thread ? [...new Set([...named, ...this.under("REPORT", threadKey(task.thread))])] : named;
    return near.filter((report) => this.#concerns(report, task)).sort(byWriting);
  }

  findReviews(task: TaskEnvelope): ReviewEnvelope[] {
    return this.under("REVIEW", task.id).filter((review) => this.#concerns(review, task));
  }

  findLink(envelope: Envelope): Link | null {
    const found = this.#resolve(envelope);
    if (!found) return null;
    const [task, ...others] = found.tasks;
    return { id: found.id, via: found.via, task: task && others.length === 0 ? task : null };
  }

  #concerns(envelope: Envelope, task: TaskEnvelope): boolean {
    return this.findLink(envelope)?.task === task;
  }

  #resolve(envelope: Envelope): { id: string; via: string; tasks: TaskEnvelope[] } | null {
    const reference = envelope.type === "TASK" ? envelope.parent : envelope.task;
    if (reference) {
      const id = idFromName(reference.name);
      const named = this.tasksNamed(reference.name);
      return { id, via: reference.via, tasks: named.length > 0 ? named : narrowed(this.withId("TASK", id), envelope) };
    }
    if (envelope.type !== "REPORT") return null;
    const { thread, body } = envelope.hints;
    const [inThread, ...rivals] = thread
      ? this.under("TASK", threadKey(thread)).filter((task) => answers(envelope, task))
      : [];
    if (inThread && rivals.length === 0) return { id: inThread.id, via: "thread_key", tasks: [inThread] };
    return body ? { id: body, via: "body", tasks: narrowed(this.withId("TASK", body), envelope) } : null;
  }
}

function isReopening({ decision }: ReviewEnvelope): boolean {
  return decision === "reopened";
}

function familyRootId({ id, v4 }: TaskEnvelope): string | undefined {
  return v4 && (v4.branchOf ?? id);
}

function answers(report: Envelope, task: TaskEnvelope): boolean {
  return task.recipient === report.sender && task.sender === report.recipient;
}

/** Ids repeat in real workspaces. A report's route then tells which task it answers. */
function narrowed(tasks: TaskEnvelope[], envelope: Envelope): TaskEnvelope[] {
  const answered = envelope.type === "REPORT" ? tasks.filter((task) => answers(envelope, task)) : [];
  return answered.length > 0 ? answered : tasks;
}
