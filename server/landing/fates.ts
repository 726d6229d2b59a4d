import fs from "node:fs";
import { addUnder } from "@/lib/base/lists";
import type { Commit } from "@/lib/evidence/change/work";
import type { Fate, Workspace } from "@/lib/tasks/workspace";
import type { BlobChange, Objects } from "@/server/git/objects";
import type { Repository } from "@/server/git/repository";
import { git, resolveCommit, splitLines } from "@/server/git/run";
import type { Unlanded } from "./clashes";
import { type Known, recall, save } from "./fate-memory";
import { findOnBranch, prefetchTexts, readDeliveries } from "./on-branch";
import { type RecordedWork, recordedWorks } from "./recorded-work";
import { defaultTarget } from "./target";

const MAX_UNASKED = 100;
/** How many deliveries' texts are held at a time. */
const BATCH = 200;

/** What became of the work of every task, or of some. Git is asked only about files that the branch has changed since. */
export async function findFates(
  workspace: Workspace,
  repository: Repository,
  only?: readonly string[],
  onAbsent?: (unlanded: Unlanded) => void,
): Promise<Map<string, Fate>> {
  const { ledger, settings } = workspace;
  const fates = new Map<string, Fate>();
  const delivered = recordedWorks(ledger, only);
  if (delivered.length === 0) return fates;
  const into = await defaultTarget(settings, repository);
  const hash =
    into &&
    ((await resolveCommit(repository.root, `refs/heads/${into}`)) ??
      (await resolveCommit(repository.root, `origin/${into}`)));
  const [tip] = await repository.objects.commits(hash ? [hash] : []);
  if (!tip) return fates;

  const memory = await recall(only ? "some" : "all", tip.hash, repository);
  const answers = new Map(delivered.map((work) => [work, memory.known.get(keyOf(work))]));
  const unknown = delivered.filter((work) => !answers.get(work) && !work.isMissing);
  for (const [work, known] of await learn(unknown, tip, repository.objects)) answers.set(work, known);
  if (unknown.length > 0) {
    if (memory.known.size > delivered.length + MAX_UNASKED) memory.known.clear();
    for (const [work, known] of answers) if (known) memory.known.set(keyOf(work), known);
    memory.isSaved = false;
  }
  save(memory);

  const inFolders = new Map<string, { name: string; changes: BlobChange[] }[]>();
  for (const [{ name, landed, folder, retiredAs }, known] of answers) {
    const { fate = retiredAs ?? "absent", changes = [] } = known ?? {};
    // Nothing is known of another branch, or of a commit that git has dropped.
    if (fate === "absent" && landed && (landed.into !== into || changes.length === 0)) continue;
    fates.set(name, fate);
    if (fate !== "absent") continue;
    onAbsent?.({ name, changes, tip });
    if (folder && known) addUnder(inFolders, folder, { name, changes });
  }
  for (const [folder, tasks] of inFolders)
    for (const name of await findDiscarded(folder, tasks, repository)) fates.set(name, "discarded");
  return fates;
}

function keyOf({ commits, landed }: RecordedWork): string {
  return [commits[0], commits.length > 1 ? commits.at(-1) : "", landed?.to].join(" ");
}

async function learn(asked: readonly RecordedWork[], tip: Commit, objects: Objects): Promise<Map<RecordedWork, Known>> {
  const learnt = new Map<RecordedWork, Known>();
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
    for (const [index, recorded] of batch.entries()) {
      const work = works[index];
      recorded.isMissing = !work;
      if (!work) continue;
      const fate = await findOnBranch(work, tip, recorded.landed?.to ?? null, objects, isReached);
      const { changes } = work;
      learnt.set(recorded, {
        fate,
        paths: changes.map(([file]) => file).join("\0"),
        ...(fate === "absent" && { changes }),
      });
    }
  }
  return learnt;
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
