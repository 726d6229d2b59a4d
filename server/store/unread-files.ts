import { addUnder } from "@/lib/base/lists";
import type { EnvelopeType } from "@/lib/fcop/envelope";
import type { FileQuery } from "@/lib/fcop/envelopes";

const TASK_ID = /^TASK-(?:\d{8}-[A-Z]?\d+|[0-9a-f]{32})$/;
const TASK_IDS = /TASK-(?:\d{8}-[A-Z]?\d+|[0-9a-f]{32})/gi;
/** Past this many questions, reading every file costs less than searching their names again. */
const MAX_SEARCHES = 100;

/** Files of one type that were listed but not parsed. It may give too many for a question, and never too few. */
export class UnreadFiles {
  readonly #type: EnvelopeType;
  readonly #textOf: (file: string) => string;
  /** Each path, with its file name in lower case. */
  readonly #names = new Map<string, string>();
  readonly #searched = new Set<string>();
  #mentions?: { byTask: Map<string, string[]>; escaped: string[] };

  constructor(type: EnvelopeType, textOf: (file: string) => string) {
    this.#type = type;
    this.#textOf = textOf;
  }

  add(file: string): void {
    this.#names.set(file, file.slice(file.lastIndexOf("/") + 1).toLowerCase());
  }

  /** Gives each file once. */
  take(question: FileQuery): string[] {
    if (this.#names.size === 0) return [];
    return this.#candidates(question).filter((file) => this.#names.delete(file));
  }

  #candidates({ nameHas, key, mentions }: FileQuery): string[] {
    if (nameHas !== undefined) return this.#named(nameHas.toLowerCase());
    const id = key ?? mentions;
    if (id === undefined || !TASK_ID.test(id)) return [...this.#names.keys()];
    return this.#type === "TASK" && key ? this.#named(id.toLowerCase()) : this.#mentioning(id.toUpperCase());
  }

  #named(part: string): string[] {
    if (this.#searched.has(part)) return [];
    if (this.#searched.add(part).size > MAX_SEARCHES) return [...this.#names.keys()];
    const files: string[] = [];
    this.#names.forEach((name, file) => {
      if (name.includes(part)) files.push(file);
    });
    return files;
  }

  /** Whatever key or prose names a task, its id is in the text, unless YAML escapes spell it. */
  #mentioning(id: string): string[] {
    if (!this.#mentions) {
      this.#mentions = { byTask: new Map(), escaped: [] };
      for (const file of this.#names.keys()) {
        const text = this.#textOf(file);
        if (/\\[xuU\r\n]/.test(text)) this.#mentions.escaped.push(file);
        for (const task of text.match(TASK_IDS) ?? []) addUnder(this.#mentions.byTask, task.toUpperCase(), file);
      }
    }
    return [...this.#mentions.escaped.splice(0), ...(this.#mentions.byTask.get(id) ?? [])];
  }
}
