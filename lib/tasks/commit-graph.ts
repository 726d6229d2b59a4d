import type { Commit } from "@/lib/evidence/change/work";
import type { Moment } from "@/lib/ledger/entry";
import type { WorkPeriod } from "@/lib/ledger/work-periods";

export function toSeconds({ at }: Moment): number {
  return Math.floor(Date.parse(at) / 1000);
}

/** The commits made since a task was created, and their order in history and in time. */
export class Graph {
  readonly #byHash: Map<string, Commit>;
  readonly #created: number;
  /** Every commit is held against the same few moments. */
  readonly #pasts = new Map<Moment | string, Set<string>>();

  constructor(commits: readonly Commit[], created: Moment) {
    this.#byHash = new Map(commits.map((commit) => [commit.hash, commit]));
    this.#created = toSeconds(created);
  }

  /** These commits and their ancestors. */
  ancestry(hashes: readonly (string | null)[]): Set<string> {
    const found = new Set(hashes.filter((hash) => hash !== null));
    for (const hash of found) for (const parent of this.#byHash.get(hash)?.parents ?? []) found.add(parent);
    return found;
  }

  /** The commits that some work was built on: those that its history reaches, and that hold none of it. */
  foundations(work: readonly Commit[], tip: Commit): string[] {
    const reached = this.ancestry([tip.hash]);
    const holding = new Set(work.map(({ hash }) => hash).filter((hash) => reached.has(hash)));
    for (const { hash, parents } of [...this.#byHash.values()].toReversed()) {
      if (reached.has(hash) && parents.some((parent) => holding.has(parent))) holding.add(hash);
    }
    const parents = [...holding].flatMap((hash) => this.#byHash.get(hash)?.parents ?? []);
    return [...new Set(parents.filter((parent) => !holding.has(parent)))];
  }

  madeDuring(commit: Commit, { from, to, since }: WorkPeriod): boolean {
    const started = since ? !this.#commitsBefore(since).has(commit.hash) : this.madeAfter(commit, from);
    return started && (to === null || !this.madeAfter(commit, to));
  }

  madeAfter({ hash, authoredAt, committedAt }: Commit, moment: Moment): boolean {
    // The author's time survives a rebase, but amending an older commit keeps that commit's.
    const madeAt = authoredAt >= this.#created ? authoredAt : committedAt;
    return madeAt >= toSeconds(moment) && !this.#commitsBefore(moment).has(hash);
  }

  #commitsBefore(point: Moment | string): Set<string> {
    const past = this.#pasts.get(point) ?? this.ancestry(typeof point === "string" ? [point] : point.tips);
    this.#pasts.set(point, past);
    return past;
  }
}
