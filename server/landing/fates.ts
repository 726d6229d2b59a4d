import fs from "node:fs";
import path from "node:path";
import { addUnder } from "@/lib/base/lists";
import type { Commit } from "@/lib/evidence/change/work";
import { filterEntries } from "@/lib/ledger/entry";
import { isOver } from "@/lib/tasks/acceptance";
import { recordedCommits } from "@/lib/tasks/landing";
import { lastDelivery } from "@/lib/tasks/session";
import type { Fate, Workspace } from "@/lib/tasks/workspace";
import type { Repository } from "@/server/git/repository";
import { git, resolveCommit, splitLines } from "@/server/git/run";
import { ifPresent, readText, replace } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { repositoryCache } from "@/server/system/user-cache";
import type { Unlanded } from "./clashes";
import { type BlobChange, findOnBranch, readDelivered } from "./on-branch";
import { defaultTarget } from "./target";

interface Known {
  changes: BlobChange[];
  fate: Exclude<Fate, "discarded">;
}

/** By delivered commit, for one tip. Losing it only costs time. */
interface Memory {
  tip: string;
  known: Record<string, Known>;
}

/** What became of the work of every task, or of some. Git is asked only about files that the branch has changed since. */
export async function findFates(
  workspace: Workspace,
  repository: Repository,
  only?: readonly string[],
  onAbsent?: (unlanded: Unlanded) => void,
): Promise<Map<string, Fate>> {
  const { ledger, settings } = workspace;
  const fates = new Map<string, Fate>();
  const names = only ?? new Set(ledger.entries.flatMap((entry) => ("task" in entry ? [entry.task] : [])));
  const delivered = [...names]
    .map((name) => ({ name, commits: recordedCommits(ledger.about(name)) }))
    .filter(({ commits }) => commits.length > 0);
  if (delivered.length === 0) return fates;
  const into = await defaultTarget(settings, repository);
  const hash =
    into &&
    ((await resolveCommit(repository.root, `refs/heads/${into}`)) ??
      (await resolveCommit(repository.root, `origin/${into}`)));
  const [tip] = await repository.objects.commits(hash ? [hash] : []);
  if (!tip) return fates;

  const file = path.join(
    repositoryCache(repository.commonDir),
    `fates-1-${encodeURIComponent(repository.prefix)}.json`,
  );
  const memory = await recall(file, tip, repository.root);
  let isNews = memory.tip !== tip.hash;
  const inFolders = new Map<string, { name: string; changes: BlobChange[] }[]>();
  for (const { name, commits } of delivered) {
    const entries = ledger.about(name);
    const landing = filterEntries("landing", entries).findLast(({ state }) => state === "landed");
    const key = `${commits[0]} ${commits.at(-1)} ${landing?.to}`;
    let known = memory.known[key];
    if (!known) {
      const work = await readDelivered(commits, repository.objects);
      const fate = work ? await findOnBranch(work, tip, landing?.to ?? null, repository.objects) : "absent";
      known = memory.known[key] = { changes: work?.changes ?? [], fate };
      isNews = true;
    }
    // Nothing is known of another branch, or of a commit that git has dropped.
    if (known.fate === "absent" && landing && (landing.into !== into || known.changes.length === 0)) continue;
    fates.set(name, known.fate);
    if (known.fate === "absent") onAbsent?.({ name, changes: known.changes, tip });
    const folder = lastDelivery({ entries })?.worktree;
    if (folder && known.fate === "absent" && !isOver({ entries }))
      addUnder(inFolders, folder, { name, changes: known.changes });
  }
  if (isNews) replace(file, JSON.stringify({ ...memory, tip: tip.hash }));
  for (const [folder, tasks] of inFolders)
    for (const name of await findDiscarded(folder, tasks, repository)) fates.set(name, "discarded");
  return fates;
}

/** Without the answers that the branch's new commits may have changed. */
async function recall(file: string, tip: Commit, root: string): Promise<Memory> {
  const memory = parseJson(ifPresent(() => readText(file)) ?? "") as Memory | undefined;
  if (!memory?.known) return { tip: "", known: {} };
  if (memory.tip === tip.hash) return memory;
  const log = [
    "log",
    "-z",
    "--format=",
    "--name-only",
    "--no-renames",
    "--relative",
    "-m",
    "--end-of-options",
    `${memory.tip}...${tip.hash}`,
    "--",
  ];
  const listing = await git(root, log).catch(() => null);
  const touched = new Set(splitLines(listing ?? "", "\0"));
  const kept = Object.entries(memory.known).filter(
    ([, { changes }]) => listing !== null && !changes.some(([name]) => touched.has(name)),
  );
  return { tip: memory.tip, known: Object.fromEntries(kept) };
}

/** The tasks whose files are as they were before, in a folder or with the folder, and whose work no branch holds. */
async function findDiscarded(
  folder: string,
  tasks: { name: string; changes: BlobChange[] }[],
  repository: Repository,
): Promise<string[]> {
  const paths = tasks.flatMap(({ changes }) => changes.map(([file]) => file));
  const now = fs.existsSync(folder) ? await repository.hashes(folder, [...new Set(paths)]) : null;
  const gone = tasks.filter(({ changes }) => !now || changes.every(([file, before]) => now.get(file) === before));
  if (gone.length === 0) return [];
  const trunk = (await repository.trunks()).map((name) => `--exclude=${name}`);
  const raw = await git(repository.root, [
    "log",
    "-200",
    "--format=",
    "--raw",
    "--no-abbrev",
    ...trunk,
    "--branches",
    "--",
  ]).catch(() => "");
  return gone
    .filter(({ changes }) => !changes.some(([, , after]) => after && raw.includes(` ${after} `)))
    .map(({ name }) => name);
}
