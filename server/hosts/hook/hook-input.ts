import fs from "node:fs";
import { largerThan, MAX_HOOK_BYTES, MAX_LEVELS, TOO_DEEP } from "@/lib/base/limits";
import { parseJson } from "@/server/system/json-lines";

const PIECE_BYTES = 64 * 1024;
/** Parsed, a value takes far more memory than the two bytes that can spell it. */
const MAX_VALUES = 500_000;
const MAX_FOLDERS = 20;

// Quotes inside a text are escaped, so these match keys alone.
const EVENT_NAME = /"hook_event_name"\s*:\s*"(\w+)"/g;
const FOLDER = /"(?:cwd"\s*:|workspace_roots"\s*:\s*\[)\s*("(?:[^"\\]|\\.){1,4096}")/g;
const LONGEST_MATCH = 8192;
const BEFORE_TOOL = /^(?:PreToolUse|BeforeTool)$/i;

/** Input that is past a limit, with what a search can tell of it. It is never parsed. */
export class OversizedInput {
  /** Such as "larger than the limit of 16 MB". */
  readonly fault: string;
  /** Where the agent may be working. */
  readonly folders = new Set<string>();
  #isNamed = false;
  #isBeforeTool = false;
  #carried = "";

  constructor(fault: string, pieces: Iterable<Buffer>) {
    this.fault = fault;
    for (const piece of pieces) this.#search(piece);
  }

  /** True unless the input says that it is some other event. */
  get mayAwaitVerdict(): boolean {
    return this.#isBeforeTool || !this.#isNamed;
  }

  #search(piece: Buffer): void {
    const text = this.#carried + piece.toString("latin1");
    this.#carried = text.slice(-LONGEST_MATCH);
    for (const [, name = ""] of text.matchAll(EVENT_NAME)) {
      this.#isNamed = true;
      this.#isBeforeTool ||= BEFORE_TOOL.test(name);
    }
    for (const [, quoted = ""] of text.matchAll(FOLDER)) {
      const folder = parseJson(Buffer.from(quoted, "latin1").toString());
      if (typeof folder === "string" && this.folders.size < MAX_FOLDERS) this.folders.add(folder);
    }
  }
}

/** Reads to the end in any case, since a tool may take a closed pipe for a failed hook. */
export function readHookInput(pieces: IterableIterator<Buffer> = standardInput()): string | OversizedInput {
  const held: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    held.push(piece);
    size += piece.length;
    if (size > MAX_HOOK_BYTES) return new OversizedInput(largerThan(MAX_HOOK_BYTES), joined(held, pieces));
  }
  const bytes = Buffer.concat(held);
  const text = new TextDecoder().decode(bytes);
  const fault = shapeFault(text);
  return fault ? new OversizedInput(fault, held) : text;
}

function* joined(first: Iterable<Buffer>, rest: Iterable<Buffer>): Generator<Buffer> {
  yield* first;
  yield* rest;
}

function* standardInput(): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(PIECE_BYTES);
  for (let size = readInto(buffer); size > 0; size = readInto(buffer)) yield Buffer.from(buffer.subarray(0, size));
}

/** A pipe stops blocking once anything has touched `process.stdin`, and then fails while its writer is behind. */
function readInto(buffer: Buffer): number {
  for (;;) {
    try {
      return fs.readSync(0, buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function shapeFault(json: string): string | null {
  let [depth, values, isInText] = [0, 0, false];
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') isInText = !isInText;
    else if (isInText) index += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== "," && ++depth > MAX_LEVELS) return TOO_DEEP;
      if (++values > MAX_VALUES) return `over the limit of ${MAX_VALUES.toLocaleString("en")} values`;
    }
  }
  return null;
}
