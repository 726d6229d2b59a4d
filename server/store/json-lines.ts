import fs from "node:fs";
import { ifPresent } from "./files";

const NEWLINE = 0x0a;

/** Appends whole lines in one write, so that those of simultaneous writers never mix. */
export function appendLines(file: string, values: readonly unknown[], { durable = false } = {}): void {
  const descriptor = fs.openSync(file, "a+");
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

export interface Line {
  number: number;
  /** Undefined where the line is not JSON. */
  value: unknown;
}

/** Follows a growing file. A line counts once its line break is there. */
export class LineTail {
  readonly #file: string;
  #identity = "";
  #offset = 0;
  #lines = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** `restarted` says that the file was replaced or cut, so what was read before no longer holds. */
  read(): { restarted: boolean; lines: Line[] } {
    const stats = ifPresent(() => fs.statSync(this.#file));
    const identity = stats ? `${stats.ino} ${stats.birthtimeMs}` : "";
    const size = stats?.size ?? 0;
    const restarted = this.#offset > 0 && (identity !== this.#identity || size < this.#offset);
    if (restarted) this.#offset = this.#lines = 0;
    this.#identity = identity;
    return { restarted, lines: size > this.#offset ? this.#readUpTo(size) : [] };
  }

  #readUpTo(size: number): Line[] {
    const buffer = Buffer.allocUnsafe(size - this.#offset);
    const descriptor = fs.openSync(this.#file, "r");
    try {
      const read = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, this.#offset));
      const whole = read.subarray(0, read.lastIndexOf(NEWLINE) + 1);
      const texts = new TextDecoder().decode(whole).split("\n").slice(0, -1);
      const first = this.#lines + 1;
      this.#offset += whole.length;
      this.#lines += texts.length;
      return texts.flatMap((text, index) => (text.trim() ? [{ number: first + index, value: parseJson(text) }] : []));
    } finally {
      fs.closeSync(descriptor);
    }
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
