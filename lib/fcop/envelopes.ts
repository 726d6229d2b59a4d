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

const BRANCH_OF = "branch of ";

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
  except?: Names;
  /** Those that were modified at this time or later. */
  modifiedFrom?: string;
}

export type Names = Pick<ReadonlySet<string>, "has">;

/** Where the files come from that the index does not hold. */
interface Source {
  /** Puts into the index every file of the type that is not there yet and may bear on the question. */
  catchUp(type: EnvelopeType, question: FileQuery): void;
  /** Reads a shelved file again. If that has changed, it also brings the index up to date. */
  reread(path: string): Envelope | undefined;
}

/** What the index knows of a file, whether or not it holds the envelope. */
export interface Listed extends Pick<Envelope, "type" | "path" | "name" | "id" | "modifiedAt"> {
  /** A task in inbox, active or review. */
  isOpen: boolean;
  /** Its own id, its thread, and the id of the task that it names. */
  keys: string[];
}

interface Slot extends Listed {
  /** Weak once it is shelved. Whoever still holds the envelope then goes on getting the same one. */
  held: Envelope | WeakRef<Envelope>;
}

/** A workspace's envelopes by path. Links are resolved when asked for, so files may come and go in any order. */
export class Envelopes {
  readonly #byPath = new Map<string, Slot>();
  readonly #byKey = new Map<string, Slot[]>();
  readonly #source?: Source;

  constructor(envelopes: Iterable<Envelope> = [], source?: Source) {
    for (const envelope of envelopes) this.put(envelope);
    this.#source = source;
  }

  get size(): number {
    return this.#byPath.size;
  }

  put(envelope: Envelope): Listed {
    this.remove(envelope.path);
    const { type, path, name, id, modifiedAt } = envelope;
    const isOpen = type === "TASK" && !isFinished(envelope);
    // The copy drops the spare room that `push` leaves.
    const slot: Slot = { type, path, name, id, modifiedAt, isOpen, keys: indexKeys(envelope).slice(), held: envelope };
    this.#byPath.set(path, slot);
    for (const key of slot.keys) addUnder(this.#byKey, key, slot);
    return slot;
  }

  remove(path: string): void {
    const slot = this.#byPath.get(path);
    if (!slot) return;
    this.#byPath.delete(path);
    for (const key of slot.keys) removeUnder(this.#byKey, key, slot);
  }

  /** Lets go of these envelopes. Each is read again when it is asked for. */
  shelve(isSpare: (file: Listed) => boolean): void {
    for (const slot of this.#byPath.values()) {
      if (slot.held instanceof WeakRef || !isSpare(slot)) continue;
      slot.held = new WeakRef(slot.held);
    }
  }

  /** Without reading anything. */
  listed(path: string): Listed | undefined {
    return this.#byPath.get(path);
  }

  /** Of those that were read so far, the files that bear or name an id. */
  listedUnder(id: string): readonly Listed[] {
    return this.#byKey.get(id) ?? [];
  }

  /** Those that were read so far, without reading anything. */
  listing(): Listed[] {
    return [...this.#byPath.values()];
  }

  at(path: string): Envelope | undefined {
    const named = this.#byPath.has(path) ? null : parseName(path.slice(path.lastIndexOf("/") + 1));
    if (named) this.#source?.catchUp(named.type, { id: named.id });
    return this.peek(path);
  }

  /** Like `at`, for a file that was read before. */
  peek(path: string): Envelope | undefined {
    const slot = this.#byPath.get(path);
    return slot && this.#open(slot);
  }

  values(): Envelope[] {
    for (const type of ENVELOPE_TYPES) this.#source?.catchUp(type, {});
    return [...this.#byPath.values()].flatMap((slot) => this.#open(slot) ?? []);
  }

  all<Type extends EnvelopeType>(type: Type): OfType<Type>[] {
    return this.#among(type, {}, () => true);
  }

  allExcept<Type extends EnvelopeType>(type: Type, names: Names): OfType<Type>[] {
    return this.#among(type, { except: names }, ({ name }) => !names.has(name));
  }

  modifiedFrom<Type extends EnvelopeType>(type: Type, at: string): OfType<Type>[] {
    return this.#among(type, { modifiedFrom: at }, ({ modifiedAt }) => modifiedAt >= at);
  }

  /** Those in inbox, active or review, but for the retired ones. */
  openTasks(retired: Names): TaskEnvelope[] {
    return this.#among("TASK", { isOpen: true, except: retired }, ({ isOpen, name }) => isOpen && !retired.has(name));
  }

  /** Those with `part` in their file name, in either case. */
  namedLike<Type extends EnvelopeType>(type: Type, part: string): OfType<Type>[] {
    const wanted = part.toLowerCase();
    return this.#among(type, { nameHas: part }, ({ name }) => name.toLowerCase().includes(wanted));
  }

  withId<Type extends EnvelopeType>(type: Type, id: string): OfType<Type>[] {
    this.#source?.catchUp(type, { id });
    return this.#opened(type, this.#byKey.get(id) ?? [], (slot) => slot.id === id);
  }

  /** More than one where a task is in two folders. */
  tasksNamed(name: string): TaskEnvelope[] {
    return this.withId("TASK", idFromName(name)).filter((task) => task.name === name);
  }

  /** The tasks whose view may change when this file does. */
  tasksAround(file: Listed): TaskEnvelope[] {
    const named = file.type === "TASK" ? [file.id] : file.keys.filter((key) => key !== file.id);
    const tasks = named.flatMap((key) => this.#under("TASK", key));
    const formerRoots = file.keys.flatMap((key) => (key.startsWith(BRANCH_OF) ? key.slice(BRANCH_OF.length) : []));
    const isRoot = file.type === "TASK" && this.#byKey.has(branchKey(file.id));
    const roots = new Set([
      ...formerRoots,
      ...(isRoot ? [file.id] : []),
      ...tasks.flatMap((task) => familyRootId(task) ?? []),
    ]);
    return [...tasks, ...[...roots].flatMap((id) => [...this.withId("TASK", id), ...this.findBranches(id)])];
  }

  /** The tasks whose `branch_of` is this id. */
  findBranches(root: string): TaskEnvelope[] {
    this.#source?.catchUp("TASK", { mentions: root });
    return this.#opened("TASK", this.#byKey.get(branchKey(root)) ?? []);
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
    this.#source?.catchUp("REVIEW", { mentions: id });
    return this.#opened("REVIEW", this.#byKey.get(id) ?? []).sort(byWriting);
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
    this.#source?.catchUp(type, { key });
    return this.#opened(type, this.#byKey.get(key) ?? []);
  }

  #among<Type extends EnvelopeType>(type: Type, question: FileQuery, fits: (file: Listed) => boolean): OfType<Type>[] {
    this.#source?.catchUp(type, question);
    return this.#opened(type, this.#byPath.values(), fits);
  }

  #opened<Type extends EnvelopeType>(
    type: Type,
    slots: Iterable<Slot>,
    fits?: (file: Listed) => boolean,
  ): OfType<Type>[] {
    const wanted: Slot[] = [];
    for (const slot of slots) if (slot.type === type && (!fits || fits(slot))) wanted.push(slot);
    return wanted
      .map((slot) => this.#open(slot))
      .filter((envelope): envelope is OfType<Type> => envelope !== undefined);
  }

  #open(slot: Slot): Envelope | undefined {
    const { held, path } = slot;
    const envelope = held instanceof WeakRef ? (held.deref() ?? this.#source?.reread(path)) : held;
    if (envelope) slot.held = envelope;
    return envelope;
  }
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
  return BRANCH_OF + root;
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
