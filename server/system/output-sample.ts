const KEPT_BYTES = 32 * 1024;

/** The head and the tail of a command's output, in bounded memory. */
export class OutputSample {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #dropped = 0;

  add(chunk: Buffer): void {
    const room = KEPT_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    const tail = Buffer.concat([this.#tail, chunk.subarray(room)]);
    this.#dropped += Math.max(0, tail.length - KEPT_BYTES);
    this.#tail = tail.subarray(-KEPT_BYTES);
  }

  text(): string {
    if (this.#dropped === 0) return Buffer.concat([this.#head, this.#tail]).toString();
    return `${this.#head.toString()}\n[… ${this.#dropped} bytes left out …]\n${this.#tail.toString()}`;
  }
}
