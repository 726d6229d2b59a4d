import { addUnder, removeUnder } from "@/lib/base/lists";
import { type Envelope, ENVELOPE_TYPES, type EnvelopeType, type TaskEnvelope } from "./envelope";
import { isFinished } from "./folders";
import { type EnvelopeName, idFromName, parseName } from "./names";
import { issuesDecidedBy } from "./version4";

export type OfType<Type extends EnvelopeType> = Extract<Envelope, { type: Type }>;

export const BRANCH_OF = "branch of ";

/** Which files of a type an answer depends on. With no field, all do. */
export interface FileQuery {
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
  /** At least the unread files of the type with `part` in their name, in either case. */
  pathsLike(type: EnvelopeType, part: string): string[];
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

/** Envelopes by path and by key. It need not hold them all: a file is read when a question may depend on it. */
export class EnvelopeIndex {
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

  isShelved(path: string): boolean {
    return this.#byPath.get(path)?.held instanceof WeakRef;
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

  /** The files with `part` in their name, in either case. None is read, and one may be gone by now. */
  namedLike(type: EnvelopeType, part: string): (EnvelopeName & { path: string })[] {
    const read = [...this.#byPath.values()].filter((slot) => slot.type === type).map(({ path }) => path);
    const wanted = part.toLowerCase();
    return [...new Set([...read, ...(this.#source?.pathsLike(type, part) ?? [])])].flatMap((path) => {
      const file = path.slice(path.lastIndexOf("/") + 1);
      const name = file.toLowerCase().includes(wanted) && parseName(file);
      return name ? Object.assign(name, { path }) : [];
    });
  }

  withId<Type extends EnvelopeType>(type: Type, id: string): OfType<Type>[] {
    this.#source?.catchUp(type, { id });
    return this.#opened(type, this.#byKey.get(id) ?? [], (slot) => slot.id === id);
  }

  /** `question` finds the unread files that may lie under the key. */
  protected under<Type extends EnvelopeType>(type: Type, key: string, question: FileQuery = { key }): OfType<Type>[] {
    this.#source?.catchUp(type, question);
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

export function threadKey(thread: string): string {
  return `thread ${thread}`;
}

export function branchKey(root: string): string {
  return BRANCH_OF + root;
}
