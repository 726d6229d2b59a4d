const MIN_STEP_MS = 400;
const MAX_STEP_MS = 2000;
const IDLE_MS = 10 * 60_000;

/** A long time in which nothing happened. */
export interface IdleGap {
  from: string;
  to: string;
}

/**
 * Lays moments along a line, measured in the time that playing them takes.
 * A burst is spread out and a lull is cut short, so that neither hides the other.
 */
export class Axis {
  readonly moments: readonly string[];
  readonly length: number;
  readonly lulls: IdleGap[] = [];
  readonly #offsets: number[] = [];

  /** `moments` are distinct, oldest first, and at least one. */
  constructor(moments: readonly string[]) {
    this.moments = moments;
    let length = 0;
    for (const [index, from] of moments.entries()) {
      this.#offsets.push(length);
      const to = moments[index + 1];
      if (to === undefined) break;
      const gap = Date.parse(to) - Date.parse(from);
      if (gap >= IDLE_MS) this.lulls.push({ from, to });
      length += Math.min(MAX_STEP_MS, Math.max(MIN_STEP_MS, gap));
    }
    this.length = length;
  }

  get start(): string {
    return this.#moment(0);
  }

  get end(): string {
    return this.#moment(Infinity);
  }

  offsetAt(at: string): number {
    return this.#offsets[countWhile(this.moments, (moment) => moment <= at) - 1] ?? 0;
  }

  /** How far along the line, from 0 to 1. */
  shareAt(at: string): number {
    return this.offsetAt(at) / (this.length || 1);
  }

  /** The last moment that is reached at `offset`. */
  reached(offset: number): string {
    return this.#moment(countWhile(this.#offsets, (each) => each <= offset) - 1);
  }

  nearest(share: number): string {
    const before = this.reached(share * this.length);
    const after = this.after(before);
    return share - this.shareAt(before) <= this.shareAt(after) - share ? before : after;
  }

  after(at: string): string {
    return this.#moment(countWhile(this.moments, (moment) => moment <= at));
  }

  before(at: string): string {
    return this.#moment(countWhile(this.moments, (moment) => moment < at) - 1);
  }

  #moment(index: number): string {
    return this.moments[Math.max(0, Math.min(index, this.moments.length - 1))] ?? "";
  }
}

/** A binary search: `holds` is true of a first part of `sorted`, and of nothing after it. */
function countWhile<Item>(sorted: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
