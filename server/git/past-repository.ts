import fs from "node:fs";
import path from "node:path";
import type { Checkout } from "./checkout";
import type { Reflogs, RefMove } from "./reflog";
import { Repository } from "./repository";

/** A repository as its reflogs say that it was. It answers the questions that the present one does. */
export class PastRepository extends Repository {
  override readonly isPast = true;
  readonly #present: Repository;
  readonly #reflogs: Reflogs;
  readonly #at: string;
  readonly #deletedTips: string[];

  /** `deletedTips` were on branches that have since been deleted, along with their logs. */
  constructor(present: Repository, checkout: Checkout, reflogs: Reflogs, at: string, deletedTips: string[]) {
    super(present.root, checkout, present.objects);
    this.#present = present;
    this.#reflogs = reflogs;
    this.#at = at;
    this.#deletedTips = deletedTips;
  }

  override async worktrees(): ReturnType<Repository["worktrees"]> {
    return (await this.#present.worktrees()).map((now) => {
      const moves = this.#reflogs.heads.get(now.worktree) ?? [];
      const left = moves.find((move) => move.at > this.#at && move.left)?.left;
      const line = left ? (/^[0-9a-f]{40,}$/.test(left) ? now.worktree : left) : now.line;
      return { ...now, line, head: this.#hashThen(moves) };
    });
  }

  override async refs(): ReturnType<Repository["refs"]> {
    const { branches, unlogged } = this.#reflogs;
    const logged = [...branches].map(([name, moves]) => ({ name, hash: this.#hashThen(moves) }));
    const refs = [...logged, ...unlogged, ...this.#deletedTips.map((hash) => ({ name: "", hash }))];
    const commits = await this.objects.commits([...new Set(refs.flatMap(({ hash }) => hash ?? []))]);
    const existed = new Set(
      commits.filter(({ committedAt }) => committedAt * 1000 <= Date.parse(this.#at) + 10).map(({ hash }) => hash),
    );
    return refs.flatMap(({ name, hash }) =>
      hash && existed.has(hash) ? [{ hash, isRemote: name.startsWith("refs/remotes/") }] : [],
    );
  }

  override trunks(): ReturnType<Repository["trunks"]> {
    return this.#present.trunks();
  }

  override birthplaces(since?: number): ReturnType<Repository["birthplaces"]> {
    return this.#present.birthplaces(since);
  }

  override status(worktree: string): ReturnType<Repository["status"]> {
    return this.#present.status(worktree);
  }

  override hashes(worktree: string, paths: readonly string[]): ReturnType<Repository["hashes"]> {
    return this.#present.hashes(worktree, paths);
  }

  /** Of today's uncommitted changes, those that were already there. Any that has gone since left no trace. */
  override async changedPaths(worktree: string): Promise<string[]> {
    const wasThere = (file: string): boolean =>
      (fs.lstatSync(path.join(worktree, file), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) <= Date.parse(this.#at);
    return (await this.#present.changedPaths(worktree)).filter(wasThere);
  }

  #hashThen(moves: readonly RefMove[]): string | null {
    return moves.findLast(({ at }) => at <= this.#at)?.hash ?? null;
  }
}
