import { addUnder, removeUnder } from "@/lib/base/lists";
import {
  type Closing,
  type Envelope,
  ENVELOPE_TYPES,
  type EnvelopeType,
  type IssueEnvelope,
  type Reopening,
  type ReportEnvelope,
  type ReviewEnvelope,
  type TaskEnvelope,
} from "./envelope";
import { isFinished } from "./folders";
import { byWriting, idFromName, parseName, writtenAt } from "./names";
import { issuesDecidedBy } from "./version4";

export type OfType<Type extends EnvelopeType> = Extract<Envelope, { type: Type }>;

/** The task that a file refers to. `task` is null where that file is absent, or several fit. */
interface Link {
  id: string;
  via: string;
  task: TaskEnvelope | null;
}

/** Which files of a type an answer depends on. With no field, all do. */
export interface FileQuery {
  /** Those with this in their file name, in either case. */
  nameHas?: string;
  /** Those whose file name begins with this id. */
  id?: string;
  /** Those under this id or thread. */
  key?: string;
  /** Those with this id in their text. */
  mentions?: string;
  /** Those outside the folders of finished tasks. */
  isOpen?: boolean;
  /** All but those of these names. */
  except?: ReadonlySet<string>;
}

/** Puts into the index every file of the type that is not there yet and may bear on the question. */
type CatchUp = (type: EnvelopeType, question: FileQuery) => void;

/** A workspace's envelopes by path. Links are resolved when asked for, so files may come and go in any order. */
export class Envelopes {
  readonly #byPath = new Map<string, Envelope>();
  /** Each envelope under its own id, its thread, and the id of the task that it names. */
  readonly #byKey = new Map<string, Envelope[]>();
  readonly #catchUp?: CatchUp;

  constructor(envelopes: Iterable<Envelope> = [], catchUp?: CatchUp) {
    for (const envelope of envelopes) this.put(envelope);
    this.#catchUp = catchUp;
  }

  put(envelope: Envelope): void {
    this.remove(envelope.path);
    this.#byPath.set(envelope.path, envelope);
    for (const key of indexKeys(envelope)) addUnder(this.#byKey, key, envelope);
  }

  remove(path: string): void {
    const envelope = this.#byPath.get(path);
    if (!envelope) return;
    this.#byPath.delete(path);
    for (const key of indexKeys(envelope)) removeUnder(this.#byKey, key, envelope);
  }

  at(path: string): Envelope | undefined {
    const named = this.#byPath.has(path) ? null : parseName(path.slice(path.lastIndexOf("/") + 1));
    if (named) this.#catchUp?.(named.type, { id: named.id });
    return this.#byPath.get(path);
  }

  values(): Envelope[] {
    for (const type of ENVELOPE_TYPES) this.#catchUp?.(type, {});
    return [...this.#byPath.values()];
  }

  all<Type extends EnvelopeType>(type: Type): OfType<Type>[] {
    this.#catchUp?.(type, {});
    return ofType(type, [...this.#byPath.values()]);
  }

  allExcept<Type extends EnvelopeType>(type: Type, names: ReadonlySet<string>): OfType<Type>[] {
    this.#catchUp?.(type, { except: names });
    return ofType(type, [...this.#byPath.values()]).filter(({ name }) => !names.has(name));
  }

  /** Those in inbox, active or review, but for the retired ones. */
  openTasks(retired: ReadonlySet<string>): TaskEnvelope[] {
    this.#catchUp?.("TASK", { isOpen: true, except: retired });
    return ofType("TASK", [...this.#byPath.values()]).filter((task) => !isFinished(task) && !retired.has(task.name));
  }

  /** Those with `part` in their file name, in either case. */
  namedLike<Type extends EnvelopeType>(type: Type, part: string): OfType<Type>[] {
    this.#catchUp?.(type, { nameHas: part });
    const wanted = part.toLowerCase();
    return ofType(type, [...this.#byPath.values()]).filter(({ name }) => name.toLowerCase().includes(wanted));
  }

  withId<Type extends EnvelopeType>(type: Type, id: string): OfType<Type>[] {
    this.#catchUp?.(type, { id });
    return ofType(type, this.#byKey.get(id) ?? []).filter((envelope) => envelope.id === id);
  }

  /** More than one where a task is in two folders. */
  tasksNamed(name: string): TaskEnvelope[] {
    return this.withId("TASK", idFromName(name)).filter((task) => task.name === name);
  }

  /** The tasks whose view may change when this file does. */
  tasksAround(envelope: Envelope): TaskEnvelope[] {
    const keys = envelope.type === "TASK" ? [envelope.id] : indexKeys(envelope);
    const tasks = keys.flatMap((key) => this.#under("TASK", key));
    const roots = new Set([envelope, ...tasks].flatMap((near) => (near.type === "TASK" && familyRootId(near)) || []));
    return [...tasks, ...[...roots].flatMap((id) => [...this.withId("TASK", id), ...this.findBranches(id)])];
  }

  /** The tasks whose `branch_of` is this id. */
  findBranches(root: string): TaskEnvelope[] {
    this.#catchUp?.("TASK", { mentions: root });
    return ofType("TASK", this.#byKey.get(branchKey(root)) ?? []);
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
    this.#catchUp?.("REVIEW", { mentions: id });
    return ofType("REVIEW", this.#byKey.get(id) ?? []).sort(byWriting);
  }

  findReports(task: TaskEnvelope): ReportEnvelope[] {
    const named = this.#under("REPORT", task.id);
    const near = task.thread ? [...new Set([...named, ...this.#under("REPORT", threadKey(task.thread))])] : named;
    return near.filter((report) => this.#concerns(report, task)).sort(byWriting);
  }

  findReviews(task: TaskEnvelope): ReviewEnvelope[] {
    return this.#under("REVIEW", task.id).filter((review) => this.#concerns(review, task));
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
      ? this.#under("TASK", threadKey(thread)).filter((task) => answers(envelope, task))
      : [];
    if (inThread && rivals.length === 0) return { id: inThread.id, via: "thread_key", tasks: [inThread] };
    return body ? { id: body, via: "body", tasks: narrowed(this.withId("TASK", body), envelope) } : null;
  }

  #under<Type extends EnvelopeType>(type: Type, key: string): OfType<Type>[] {
    this.#catchUp?.(type, { key });
    return ofType(type, this.#byKey.get(key) ?? []);
  }
}

function ofType<Type extends EnvelopeType>(type: Type, envelopes: Envelope[]): OfType<Type>[] {
  return envelopes.filter((envelope): envelope is OfType<Type> => envelope.type === type);
}

function isReopening({ decision }: ReviewEnvelope): boolean {
  return decision === "reopened";
}

function indexKeys(envelope: Envelope): string[] {
  const keys = [envelope.id];
  if (envelope.type === "TASK") {
    if (envelope.thread) keys.push(threadKey(envelope.thread));
    if (envelope.v4?.branchOf) keys.push(branchKey(envelope.v4.branchOf));
    return keys;
  }
  if (envelope.type === "REVIEW") keys.push(...issuesDecidedBy(envelope));
  if (envelope.task) keys.push(idFromName(envelope.task.name));
  if (envelope.type !== "REPORT") return keys;
  const { thread, body } = envelope.hints;
  if (thread) keys.push(threadKey(thread));
  if (body && !keys.includes(body)) keys.push(body);
  return keys;
}

function threadKey(thread: string): string {
  return `thread ${thread}`;
}

function branchKey(root: string): string {
  return `branch of ${root}`;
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
