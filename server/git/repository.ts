import fs from "node:fs";
import path from "node:path";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import type { Birthplace } from "@/lib/tasks/commit-ownership";
import { isWithin, relativePath } from "@/server/system/paths";
import { type Checkout, checkoutAround } from "./checkout";
import type { Objects } from "./objects";
import { git, splitLines } from "./run";
import { readStatus, type Status, throughSubmodules } from "./status";
import { findTrunks } from "./trunk";
import { hashFiles } from "./working-files";

interface Worktree extends Birthplace {
  head: string | null;
}

interface Ref {
  hash: string;
  isRemote: boolean;
}

interface Births {
  born: Map<string, Birthplace>;
  /** In seconds, the time of the oldest entry that was read, or 0 if there is none before it. */
  knownFrom: number;
}

const LATEST_REFLOG_ENTRIES = 500;
const WEEK_SECONDS = 7 * 24 * 60 * 60;
const MAX_REFLOG_ENTRIES = 5000;
const NEWEST_REFS = 10;
const MAKES_A_COMMIT =
  /^(commit|cherry-pick|revert|am)\b(?!: fast-forward)|^[^:]*\((pick|reword|squash|fixup|edit|continue)\):|: Merge made by/;

/** One look at a repository. Each question is put to git once, however many tasks ask it. */
export class Repository {
  readonly root: string;
  readonly objects: Objects;
  /** The project's folder, from the top of a worktree. */
  readonly prefix: string;
  readonly commonDir: string;
  /** A look at a past moment serves one task, and has no disk to read. */
  readonly isPast: boolean = false;
  readonly #checkout: Checkout;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(root: string, checkout: Checkout, objects: Objects) {
    this.root = root;
    this.objects = objects;
    this.commonDir = checkout.commonDir;
    this.prefix = relativePath(checkout.top, root);
    this.#checkout = checkout;
  }

  /** Those that still exist, each by the project's folder in it. */
  worktrees(): Promise<Worktree[]> {
    return this.once("worktrees", async () => {
      const blocks = splitLines(await git(this.root, ["worktree", "list", "--porcelain"]), "\n\n");
      return blocks.flatMap((block, rank): Worktree[] => {
        const value = (key: string): string | undefined => new RegExp(`^${key} (.*)$`, "m").exec(block)?.[1];
        const listed = value("worktree") ?? "";
        // Where the git folder lies elsewhere, as a submodule's does, git lists that in place of the main worktree.
        const { top: own, gitDir, commonDir } = this.#checkout;
        const top = (rank === 0 && gitDir === commonDir) || listed.includes("/.git/modules/") ? own : listed;
        const head = value("HEAD");
        if (!head || !fs.existsSync(top)) return [];
        const worktree = path.join(fs.realpathSync.native(top), this.prefix);
        const line = value("branch")?.replace("refs/heads/", "") ?? worktree;
        return [{ worktree, line, head: /^0+$/.test(head) ? null : head }];
      });
    });
  }

  /** Local and remote-tracking branches, newest first. */
  refs(): Promise<Ref[]> {
    return this.once("refs", async () => {
      const options = ["--sort=-committerdate", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes"];
      return splitLines(await git(this.root, ["for-each-ref", ...options])).map((line) => {
        const [hash = "", name = ""] = line.split(" ");
        return { hash, isRemote: name.startsWith("refs/remotes/") };
      });
    });
  }

  trunks(): Promise<string[]> {
    return this.once("trunks", () => findTrunks(this.root));
  }

  /** The newest commits now: what the ledger records to tell later ones from earlier ones. */
  async tips(): Promise<string[]> {
    const [worktrees, refs] = await Promise.all([this.worktrees(), this.refs()]);
    const heads = worktrees.flatMap(({ head }) => head ?? []);
    return [...new Set([...heads, ...refs.slice(0, NEWEST_REFS).map(({ hash }) => hash)])];
  }

  /** In which worktree, and on which branch, each recent commit was made: at least those from a time in seconds on. */
  async birthplaces(since = 0): Promise<ReadonlyMap<string, Birthplace>> {
    const latest = await this.#births(LATEST_REFLOG_ENTRIES);
    // Work that is merged in may have been made some time before.
    return (latest.knownFrom <= Math.max(0, since - WEEK_SECONDS) ? latest : await this.#births(MAX_REFLOG_ENTRIES))
      .born;
  }

  #births(limit: number): Promise<Births> {
    return this.once(`births ${limit}`, async () => {
      const worktrees = (await this.worktrees()).filter(({ head }) => head !== null);
      const all = await Promise.all(worktrees.map((worktree) => bornIn(worktree, limit)));
      return {
        born: new Map(all.flatMap(({ born }) => [...born])),
        knownFrom: Math.max(0, ...all.map(({ knownFrom }) => knownFrom)),
      };
    });
  }

  /** Of the whole worktree around the project's folder. */
  status(worktree: string): Promise<Status> {
    return this.once(`status ${worktree}`, () => readStatus(checkoutAround(worktree)?.top ?? worktree));
  }

  /** Paths that differ from HEAD in a worktree or its submodules: edited, deleted, or new and not ignored. */
  changedPaths(worktree: string): Promise<string[]> {
    return this.once(`changed ${worktree}`, async () =>
      this.inProject(throughSubmodules(await this.status(worktree), "changed")),
    );
  }

  /** Turns paths from the top of a worktree into the project's, and drops what is outside it or is bookkeeping. */
  inProject(paths: readonly string[]): string[] {
    return paths
      .filter((file) => isWithin(this.prefix, file))
      .map((file) => path.posix.relative(this.prefix, file))
      .filter((file) => !isBookkeeping(file));
  }

  /** The hashes of files in a worktree. Git is asked only about those that no task asked about before. */
  async hashes(worktree: string, paths: readonly string[]): Promise<Map<string, string | null>> {
    const known = await this.once(`hashes ${worktree}`, async () => new Map<string, string | null>());
    const missing = paths.filter((file) => !known.has(file));
    for (const [file, hash] of await hashFiles(worktree, missing, true)) known.set(file, hash);
    return new Map(paths.map((file) => [file, known.get(file) ?? null]));
  }

  /** Works something out once in this look. `question` must name all that the answer depends on. */
  once<Answer>(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.#answers.has(question)) this.#answers.set(question, ask());
    return this.#answers.get(question) as Promise<Answer>;
  }
}

/** Walks HEAD's reflog back from today, noting each change of branch on the way. */
async function bornIn({ worktree, line: current }: Worktree, limit: number): Promise<Births> {
  const reflog = splitLines(
    await git(worktree, ["log", "-g", `-${limit}`, "--date=unix", "--format=%H %gd %gs", "HEAD", "--"]),
  );
  const born = new Map<string, Birthplace>();
  let line = current;
  for (const entry of reflog) {
    const [, hash = "", action = ""] = /^(\S+) \S+ (.*)$/.exec(entry) ?? [];
    const left = /^checkout: moving from (\S+) to /.exec(action)?.[1];
    if (left) line = /^[0-9a-f]{40,}$/.test(left) ? worktree : left;
    else if (MAKES_A_COMMIT.test(action)) born.set(hash, { worktree, line });
  }
  return { born, knownFrom: Number(/@\{(\d+)\}/.exec(reflog[limit - 1] ?? "")?.[1] ?? 0) };
}
