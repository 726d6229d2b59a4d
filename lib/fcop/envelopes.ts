import type { Envelope, EnvelopeType, ReportEnvelope, ReviewEnvelope, TaskEnvelope } from "./envelope";
import { byWriting, idOf } from "./names";

type OfType<Type extends EnvelopeType> = Extract<Envelope, { type: Type }>;

/** The task that a file refers to. `task` is null where that file is absent, or several fit. */
export interface Link {
  id: string;
  via: string;
  task: TaskEnvelope | null;
}

/** A workspace's envelopes by path. Links are resolved when asked for, so files may come and go in any order. */
export class Envelopes {
  readonly #byPath = new Map<string, Envelope>();
  /** Each envelope under its own id, its thread, and the id of the task that it names. */
  readonly #byKey = new Map<string, Set<Envelope>>();

  constructor(envelopes: Iterable<Envelope> = []) {
    for (const envelope of envelopes) this.put(envelope);
  }

  put(envelope: Envelope): void {
    this.remove(envelope.path);
    this.#byPath.set(envelope.path, envelope);
    for (const key of keysOf(envelope)) this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(envelope));
  }

  remove(path: string): void {
    const envelope = this.#byPath.get(path);
    if (!envelope) return;
    this.#byPath.delete(path);
    for (const key of keysOf(envelope)) this.#byKey.get(key)?.delete(envelope);
  }

  at(path: string): Envelope | undefined {
    return this.#byPath.get(path);
  }

  values(): Envelope[] {
    return [...this.#byPath.values()];
  }

  all<Type extends EnvelopeType>(type: Type): OfType<Type>[] {
    return ofType(type, this.#byPath.values());
  }

  withId<Type extends EnvelopeType>(type: Type, id: string): OfType<Type>[] {
    return this.#under(type, id).filter((envelope) => envelope.id === id);
  }

  /** More than one where a task is in two folders. */
  tasksNamed(name: string): TaskEnvelope[] {
    return this.withId("TASK", idOf(name)).filter((task) => task.name === name);
  }

  /** The tasks whose view may change when this file does. */
  tasksAround(envelope: Envelope): TaskEnvelope[] {
    const keys = envelope.type === "TASK" ? [envelope.id] : keysOf(envelope);
    return keys.flatMap((key) => this.#under("TASK", key));
  }

  reportsOf(task: TaskEnvelope): ReportEnvelope[] {
    const near = [task.id, ...threadKey(task.thread)].flatMap((key) => this.#under("REPORT", key));
    return [...new Set(near)].filter((report) => this.#concerns(report, task)).sort(byWriting);
  }

  reviewsOf(task: TaskEnvelope): ReviewEnvelope[] {
    return this.#under("REVIEW", task.id).filter((review) => this.#concerns(review, task));
  }

  linkOf(envelope: Envelope): Link | null {
    const found = this.#resolve(envelope);
    if (!found) return null;
    const [task, ...others] = found.tasks;
    return { id: found.id, via: found.via, task: task && others.length === 0 ? task : null };
  }

  #concerns(envelope: Envelope, task: TaskEnvelope): boolean {
    return this.linkOf(envelope)?.task === task;
  }

  #resolve(envelope: Envelope): { id: string; via: string; tasks: TaskEnvelope[] } | null {
    const reference = envelope.type === "TASK" ? envelope.parent : envelope.task;
    if (reference) {
      const id = idOf(reference.name);
      const named = this.tasksNamed(reference.name);
      return { id, via: reference.via, tasks: named.length > 0 ? named : narrowed(this.withId("TASK", id), envelope) };
    }
    if (envelope.type !== "REPORT") return null;
    const { thread, body } = envelope.hints;
    const [inThread, ...rivals] = threadKey(thread)
      .flatMap((key) => this.#under("TASK", key))
      .filter((task) => answers(envelope, task));
    if (inThread && rivals.length === 0) return { id: inThread.id, via: "thread_key", tasks: [inThread] };
    return body ? { id: body, via: "body", tasks: narrowed(this.withId("TASK", body), envelope) } : null;
  }

  #under<Type extends EnvelopeType>(type: Type, key: string): OfType<Type>[] {
    return ofType(type, this.#byKey.get(key) ?? []);
  }
}

function ofType<Type extends EnvelopeType>(type: Type, envelopes: Iterable<Envelope>): OfType<Type>[] {
  return [...envelopes].filter((envelope): envelope is OfType<Type> => envelope.type === type);
}

function keysOf(envelope: Envelope): string[] {
  if (envelope.type === "TASK") return [envelope.id, ...threadKey(envelope.thread)];
  const named = envelope.task ? [idOf(envelope.task.name)] : [];
  if (envelope.type !== "REPORT") return [envelope.id, ...named];
  const { thread, body } = envelope.hints;
  return [envelope.id, ...named, ...threadKey(thread), ...(body ? [body] : [])];
}

function threadKey(thread: string | null): string[] {
  return thread ? [`thread ${thread}`] : [];
}

function answers(report: Envelope, task: TaskEnvelope): boolean {
  return task.recipient === report.sender && task.sender === report.recipient;
}

/** Ids repeat in real workspaces. A report's route then tells which task it answers. */
function narrowed(tasks: TaskEnvelope[], envelope: Envelope): TaskEnvelope[] {
  const answered = envelope.type === "REPORT" ? tasks.filter((task) => answers(envelope, task)) : [];
  return answered.length > 0 ? answered : tasks;
}
