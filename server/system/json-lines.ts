import fs from "node:fs";
import { ifPresent, PRIVATE_FILE, withFile } from "./files";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants;
const NEWLINE = 0x0a;
const PIECE_BYTES = 64 * 1024;

/** Appends whole lines in one write, so that those of simultaneous writers never mix. */
export function appendLines(file: string, values: readonly unknown[], { durable = false } = {}): void {
  const descriptor = fs.openSync(file, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW, PRIVATE_FILE);
  try {
    const lines = values.map((value) => `${JSON.stringify(value)}\n`).join("");
    fs.appendFileSync(descriptor, endsMidLine(descriptor) ? `\n${lines}` : lines);
    if (durable) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A line torn by a crash must not swallow the next one. */
function endsMidLine(descriptor: number): boolean {
  const { size } = fs.fstatSync(descriptor);
  const last = Buffer.alloc(1);
  return size > 0 && fs.readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

/** Whether the file's last line lacks its line break. */
export function isCutOff(file: string): boolean {
  return withFile(file, endsMidLine) ?? false;
}

export interface Line {
  number: number;
  /** Undefined where the line is not JSON. */
  value: unknown;
}

/** Lines that pass `test`, among the first `before` bytes, are not parsed. */
export interface Skip {
  before: number;
  test: (text: string) => boolean;
}

/** Follows a growing file. A line counts once its line break is there. */
export class LineTail {
  readonly #file: string;
  readonly #maxLineBytes: number;
  #identity = "";
  #offset = 0;
  #lines = 0;
  #isInLongLine = false;
  /** Sees the lines as they are stored, before they are parsed. */
  onBytes?: (bytes: Buffer) => void;

  /** A longer line than `maxLineBytes` is never held, and counts as one that is not JSON. */
  constructor(file: string, maxLineBytes = Infinity) {
    this.#file = file;
    this.#maxLineBytes = maxLineBytes;
  }

  /** Takes the first lines for read. */
  skipTo(offset: number, lines: number): void {
    this.#identity = identityOf(ifPresent(() => fs.statSync(this.#file)));
    [this.#offset, this.#lines] = [offset, lines];
  }

  /** `restarted` says that the file was replaced or cut, so what was read before no longer holds. */
  read(): { restarted: boolean; lines: Line[] } {
    const { restarted, pieces } = this.readInPieces();
    return { restarted, lines: [...pieces].flat() };
  }

  /** The same, read only as `pieces` is walked, so that a long file is never in memory all at once. */
  readInPieces(skip?: Skip): { restarted: boolean; pieces: Iterable<Line[]> } {
    const stats = ifPresent(() => fs.statSync(this.#file));
    const identity = identityOf(stats);
    const size = stats?.size ?? 0;
    const restarted = this.#offset > 0 && (identity !== this.#identity || size < this.#offset);
    if (restarted) [this.#offset, this.#lines, this.#isInLongLine] = [0, 0, false];
    this.#identity = identity;
    return { restarted, pieces: this.#piecesUpTo(size, skip) };
  }

  *#piecesUpTo(size: number, skip?: Skip): Generator<Line[]> {
    for (let end = this.#offset; end < size;) {
      // A line that is longer than a piece ends in a later one.
      end = Math.min(size, this.#offset + this.#maxLineBytes + 1, end + Math.max(PIECE_BYTES, end - this.#offset));
      const test = skip && end <= skip.before ? skip.test : undefined;
      const lines = withFile(this.#file, (descriptor) => this.#readUpTo(descriptor, end, test));
      // It was removed meanwhile, which the next read tells.
      if (!lines) return;
      yield lines;
    }
  }

  #readUpTo(descriptor: number, size: number, isSkipped?: Skip["test"]): Line[] {
    const buffer = Buffer.allocUnsafe(size - this.#offset);
    const read = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, this.#offset));
    const whole = read.subarray(0, read.lastIndexOf(NEWLINE) + 1);
    if (whole.length === 0 && (this.#isInLongLine || read.length > this.#maxLineBytes)) {
      this.#isInLongLine = true;
      this.#offset += read.length;
      return [];
    }
    this.onBytes?.(whole);
    const texts = new TextDecoder().decode(whole).split("\n").slice(0, -1);
    if (this.#isInLongLine) texts[0] = "(too long)";
    this.#isInLongLine = false;
    const first = this.#lines + 1;
    this.#offset += whole.length;
    this.#lines += texts.length;
    return texts.flatMap((text, index) =>
      text.trim() && !isSkipped?.(text) ? [{ number: first + index, value: parseJson(text) }] : [],
    );
  }
}

function identityOf(stats: fs.Stats | null): string {
  return stats ? `${stats.ino} ${stats.birthtimeMs}` : "";
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
