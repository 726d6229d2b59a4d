import fs from "node:fs";
import type { Folders, Target } from "@/lib/activity/action";
import { globBase } from "@/lib/base/globs";
import { type Call, callsBehind, callsIn } from "@/lib/guard/policy/authors";
import { type OthersChange, SOMEONE_ELSE } from "@/lib/guard/policy/breaches";
import { shown, worktreeHolding } from "@/lib/guard/policy/places";
import { coversFile } from "@/lib/sharing/leases/overlap";
import { isWithin, resolved } from "@/lib/shell/paths";
import { checkoutAround } from "@/server/git/checkout";
import { git, gitBytes, splitLines } from "@/server/git/run";
import { fileDigest } from "./before";
import { nearestFolder } from "./folders";
import type { Traces } from "./traces";

/** Nobody's work, even where no `.gitignore` says so. */
const CACHES = /\/(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.venv)\/|\/\.DS_Store$|\.pyc$/;
/** Enough to say why the call is stopped. */
const MAX_LOSSES = 20;

/** By the two letters that `git status` gives a file: its state in the index, and in the folder. */
const LOST: Record<Exclude<Target["work"], "stash">, RegExp> = {
  unstaged: /^[^?U][MTA]/,
  tracked: /^[^?]/,
  untracked: /^\?/,
  all: /./,
  overwritten: /./,
};

/** The uncommitted work among the targets that is not this agent's. */
export async function findLosses(
  targets: readonly Target[],
  folders: Folders,
  traces: Traces,
): Promise<OthersChange[]> {
  let authors: Authors | undefined;
  const losses = new Map<string, OthersChange>();
  const statuses = new Map<string, [state: string, file: string][]>();
  for (const target of targets) {
    const { path, work, revision } = target;
    const tops = topsReached(target, folders);
    if (tops.length === 0) return (authors ?? new Authors(folders, traces)).seenOutsideGit(targets);
    for (const top of tops) {
      if (work === "stash") {
        const by = await (authors ??= new Authors(folders, traces)).ofStash(revision ?? "", top);
        if (by) losses.set(`${revision}`, { path: `${revision}`, by });
        continue;
      }
      if (revision && (await commitTime(top, revision))) continue;
      if (!statuses.has(top)) statuses.set(top, await uncommittedIn(top));
      for (const [state, file] of statuses.get(top) ?? []) {
        if (losses.size === MAX_LOSSES) return [...losses.values()];
        if (!LOST[work].test(state) || !(isWithin(path, file) || coversFile(path, file))) continue;
        const by = await (authors ??= new Authors(folders, traces)).ofFile(file, top);
        if (by) losses.set(file, { path: shown(file, folders), by });
      }
    }
  }
  return [...losses.values()];
}

/** The checkout around a target and, where whole folders go, the worktrees inside it. */
function topsReached({ path, work }: Target, { others = [] }: Folders): string[] {
  const base = fs.existsSync(path) ? path : globBase(path);
  const inside = work === "all" ? others.filter((other) => isWithin(base, other) && fs.existsSync(other)) : [];
  const tops = [nearestFolder(base), ...inside].flatMap((folder) => checkoutAround(folder)?.top ?? []);
  return [...new Set(tops.map((top) => resolved("/", top)))];
}

async function uncommittedIn(top: string): Promise<[state: string, file: string][]> {
  const status = await git(top, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
  return splitLines(status, "\0")
    .map((entry): [string, string] => [entry.slice(0, 2), resolved(top, entry.slice(3))])
    .filter(([, file]) => !CACHES.test(file.slice(top.length)));
}

/** In milliseconds, and 0 where git knows no such commit. */
async function commitTime(top: string, revision: string, ...paths: string[]): Promise<number> {
  const args = ["log", "-1", "--format=%ct", "--end-of-options", revision, "--", ...paths];
  return Number(await git(top, args).catch(() => "")) * 1000;
}

/** Tells who made a change from when it was made. Each method answers null for the agent's own. */
class Authors {
  readonly #folders: Folders;
  readonly #traces: Traces;
  readonly #calls: Call[];

  constructor(folders: Folders, traces: Traces) {
    this.#folders = folders;
    this.#traces = traces;
    this.#calls = callsIn(traces.calls(), Date.now());
  }

  /** Follows a file back through the agent's own changes, until it was as committed or somebody else changed it. */
  async ofFile(file: string, top: string): Promise<string | null> {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    // Undoing a deletion loses nothing, and a folder here is a checkout of its own.
    if (!stats || stats.isDirectory()) return null;
    const worktree = worktreeHolding(file, this.#folders) ?? top;
    const place = { file, worktree, isMain: checkoutAround(worktree)?.mainTop === checkoutAround(worktree)?.top };
    const name = file.slice(top.length + 1);
    let committed: string | undefined;
    for (let time = Math.floor(stats.ctimeMs); ;) {
      const calls = callsBehind(place, time, this.#calls);
      const other = this.#otherAmong(calls);
      if (other) return other;
      if (calls.length === 0) return (await this.#otherSinceCommit(file, top)) ?? SOMEONE_ELSE;
      const before = calls[0]?.before.find(({ path }) => path === file);
      if (!before) return this.#otherSinceCommit(file, top);
      committed ??= await gitBytes(top, ["cat-file", "--filters", `HEAD:${name}`]).then(fileDigest, () => "");
      if (before.digest === committed) return null;
      time = before.changedAt;
    }
  }

  async ofStash(stash: string, top: string): Promise<string | null> {
    const time = await commitTime(top, stash);
    if (!time) return null;
    // git keeps whole seconds.
    const calls = this.#calls.filter(
      ({ command, from, to }) => command?.includes("stash") && from < time + 1000 && time <= to,
    );
    return calls.length > 0 ? this.#otherAmong(calls) : SOMEONE_ELSE;
  }

  /** Without git, only what other agents were seen to write is known to be work. */
  seenOutsideGit(targets: readonly Target[]): OthersChange[] {
    const changes = this.#calls.flatMap(({ agent, files }) => {
      const by = this.#traces.nameOf(agent);
      const lost = files.filter((file) => targets.some(({ path }) => coversFile(path, file)) && fs.existsSync(file));
      return by ? lost.map((file) => [file, { path: shown(file, this.#folders), by }] as const) : [];
    });
    return [...new Map(changes).values()];
  }

  async #otherSinceCommit(file: string, top: string): Promise<string | null> {
    const theirs = this.#calls.filter(({ agent, files }) => files.includes(file) && this.#traces.nameOf(agent));
    if (theirs.length === 0) return null;
    const committedAt = await commitTime(top, "HEAD", `:(literal)${file}`);
    return this.#otherAmong(theirs.filter(({ to }) => to >= committedAt));
  }

  #otherAmong(calls: readonly Call[]): string | null {
    return calls.map(({ agent }) => this.#traces.nameOf(agent)).find(Boolean) ?? null;
  }
}
