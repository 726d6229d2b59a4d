import type { Commit } from "@/lib/evidence/change/work";
import type { Moment } from "@/lib/ledger/entry";
import { toSeconds } from "@/lib/tasks/commit-graph";
import type { Objects } from "./objects";
import type { Repository } from "./repository";
import { MAX_COMMITS } from "./revisions";
import { git, splitLines } from "./run";

const EARLIER_COMMITS = 200;
/** Tasks created on the same two days share one walk of the history. */
const PERIOD_SECONDS = 2 * 24 * 60 * 60;

/** What the branches and worktrees reach, back to some time before a task was created. Newest first. */
export type Recent = ReadonlyMap<string, CommitLink>;

type CommitLink = Pick<Commit, "hash" | "committedAt" | "parents">;

/** Empty where there is too much of it to list whole. */
export function recentAround(created: Moment, tips: string[], repository: Repository): Promise<Recent> {
  const period = repository.isPast ? 1 : PERIOD_SECONDS;
  const from = Math.floor(toSeconds(created) / period) * period;
  return repository.once(`recent ${from}`, async () => {
    const links = await walk(repository.root, from, tips, []);
    return new Map(links.length < MAX_COMMITS ? links.map((link) => [link.hash, link]) : []);
  });
}

/** The commits since a task was created that the tips or its reported commits reach, newest first. */
export async function commitsSince(
  created: Moment,
  tips: string[],
  reported: string[],
  repository: Repository,
): Promise<Commit[]> {
  const { root, objects } = repository;
  const from = toSeconds(created);
  const recent = await recentAround(created, tips, repository);
  const starts = [...tips, ...reported];
  // A commit that no branch reaches any more needs a walk of its own.
  const isCovered = recent.size > 0 && reported.every((hash) => recent.has(hash));
  const links = isCovered
    ? await linksSince(created, recent, objects)
    : await repository.once(`since ${from} ${starts.join()} ${created.tips.join()}`, () =>
        walk(root, from, starts, created.tips),
      );
  return objects.commits(links.map(({ hash }) => hash));
}

async function linksSince(created: Moment, recent: Recent, objects: Objects): Promise<CommitLink[]> {
  const from = toSeconds(created);
  const links = [...recent.values()];
  // A tip that was rewritten since is not in `recent`, but its ancestors may be.
  const lost = created.tips.some((tip) => !recent.has(tip)) ? await commitsBefore(created.tips, objects) : [];
  const older = links.filter(({ committedAt }) => committedAt < from);
  const before = new Set([...created.tips, ...[...lost, ...older].map(({ hash }) => hash)]);
  for (const hash of before) for (const parent of recent.get(hash)?.parents ?? []) before.add(parent);
  return links.filter(({ hash }) => !before.has(hash));
}

/** The newest commits that some tips reach. */
export async function commitsBefore(tips: string[], objects: Objects): Promise<Pick<Commit, "hash" | "authoredAt">[]> {
  const hashes = tips.filter(isHash);
  if (hashes.length === 0) return [];
  const options = ["--ignore-missing", `-${EARLIER_COMMITS}`, "--no-commit-header", "--format=%at %H"];
  return splitLines(await objects.ask(["rev-list", ...options, ...hashes, "--"])).map((line) => {
    const [at, hash = ""] = line.split(" ");
    return { hash, authoredAt: Number(at) };
  });
}

async function walk(root: string, from: number, starts: string[], stops: string[]): Promise<CommitLink[]> {
  if (starts.length === 0) return [];
  const options = ["--ignore-missing", "--date-order", `-${MAX_COMMITS}`, `--max-age=${from}`, "--stdin"];
  const input = [...new Set(starts.filter(isHash)), ...stops.filter(isHash).map((tip) => `^${tip}`)];
  const listing = await git(root, ["rev-list", "--timestamp", "--parents", ...options], `${input.join("\n")}\n`);
  return splitLines(listing).map((line) => {
    const [at, hash = "", ...parents] = line.split(" ");
    return { hash, committedAt: Number(at), parents };
  });
}

/** Tips come from the ledger, where any text may stand, and git must not take one for an option. */
function isHash(text: string): boolean {
  return /^[0-9a-f]+$/.test(text);
}
