import fs from "node:fs";
import path from "node:path";
import { addUnder } from "@/lib/base/lists";
import type { Commit } from "@/lib/evidence/change/work";
import { type EntryOf, filterEntries } from "@/lib/ledger/entry";
import { isOver } from "@/lib/tasks/acceptance";
import { recordedCommits } from "@/lib/tasks/landing";
import { lastDelivery } from "@/lib/tasks/session";
import type { Fate, Workspace } from "@/lib/tasks/workspace";
import type { BlobChange, Objects } from "@/server/git/objects";
import type { Repository } from "@/server/git/repository";
import { git, resolveCommit, splitLines } from "@/server/git/run";
import { ifPresent, readText, replace } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { repositoryCache } from "@/server/system/user-cache";
import type { Unlanded } from "./clashes";
import { findOnBranch, prefetchTexts, readDeliveries } from "./on-branch";
import { defaultTarget } from "./target";

const MAX_UNASKED = 100;
/** How many deliveries' texts are held at a time. */
const BATCH = 200;

interface Asked {
  name: string;
  commits: string[];
  landing: EntryOf<"landing"> | undefined;
  key: string;
}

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
    .map((name): Asked => {
      const entries = ledger.about(name);
      const commits = recordedCommits(entries);
      const landing = filterEntries("landing", entries).findLast(({ state }) => state === "landed");
      return { name, commits, landing, key: `${commits[0]} ${commits.at(-1)} ${landing?.to}` };
    })
    .filter(({ commits }) => commits.length > 0);
  if (delivered.length === 0) return fates;
  const into = await defaultTarget(settings, repository);
  const hash =
    into &&
    ((await resolveCommit(repository.root, `refs/heads/${into}`)) ??
      (await resolveCommit(repository.root, `origin/${into}`)));
  const [tip] = await repository.objects.commits(hash ? [hash] : []);
  if (!tip) return fates;

  // A question about a few tasks has a memory of its own, so that it need not read every other's.
  const scope = `${only ? "some" : "1"}-${encodeURIComponent(repository.prefix)}`;
  const file = path.join(repositoryCache(repository.commonDir), `fates-${scope}.json`);
  const memory = await recall(file, tip, repository.root);
  const unknown = delivered.filter(({ key }) => !memory.known[key]);
  for (const [key, known] of await learn(unknown, tip, repository.objects)) memory.known[key] = known;
  if (unknown.length > 0 || memory.tip !== tip.hash) {
    const isBloated = only && Object.keys(memory.known).length > delivered.length + MAX_UNASKED;
    const asked = delivered.flatMap(({ key }) => (memory.known[key] ? [[key, memory.known[key]] as const] : []));
    replace(file, JSON.stringify({ tip: tip.hash, known: isBloated ? Object.fromEntries(asked) : memory.known }));
  }
  const inFolders = new Map<string, { name: string; changes: BlobChange[] }[]>();
  for (const { name, landing, key } of delivered) {
    const entries = ledger.about(name);
    const known = memory.known[key] as Known;
    // Nothing is known of another branch, or of a commit that git has dropped.
    if (known.fate === "absent" && landing && (landing.into !== into || known.changes.length === 0)) continue;
    fates.set(name, known.fate);
    if (known.fate === "absent") onAbsent?.({ name, changes: known.changes, tip });
    const folder = lastDelivery({ entries })?.worktree;
    if (folder && known.fate === "absent" && !isOver({ entries }))
      addUnder(inFolders, folder, { name, changes: known.changes });
  }
  for (const [folder, tasks] of inFolders)
    for (const name of await findDiscarded(folder, tasks, repository)) fates.set(name, "discarded");
  return fates;
}

async function learn(asked: readonly Asked[], tip: Commit, objects: Objects): Promise<Map<string, Known>> {
  const learnt = new Map<string, Known>();
  // For many, one list of the branch's commits is cheaper than a question about each.
  const history = asked.length > BATCH / 10 && new Set(splitLines(await objects.ask(["rev-list", tip.hash, "--"])));
  const isReached = history ? async (commit: string): Promise<boolean> => history.has(commit) : undefined;
  for (let first = 0; first < asked.length; first += BATCH) {
    const batch = asked.slice(first, first + BATCH);
    const works = await readDeliveries(
      batch.map(({ commits }) => commits),
      objects,
    );
    await prefetchTexts(
      works.filter((work) => work !== null),
      tip,
      objects,
    );
    for (const [index, { key, landing }] of batch.entries()) {
      const work = works[index];
      const fate = work ? await findOnBranch(work, tip, landing?.to ?? null, objects, isReached) : "absent";
      learnt.set(key, { changes: work?.changes ?? [], fate });
    }
  }
  return learnt;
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
