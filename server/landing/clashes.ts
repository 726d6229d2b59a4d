import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { addUnder } from "@/lib/base/lists";
import type { Commit } from "@/lib/evidence/change/work";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import type { Clash, TaskLink, Workspace } from "@/lib/tasks/workspace";
import type { BlobChange, Objects } from "@/server/git/objects";
import { git, GitError } from "@/server/git/run";

/** Pairs grow with the square, so only the newest changes to a file are compared. */
const MAX_CHANGES_PER_FILE = 10;
const MAX_REMEMBERED = 5000;

/** A task's work that the target, at `tip`, does not hold. */
export interface Unlanded {
  name: string;
  changes: BlobChange[];
  tip: Commit;
}

/** A file's text, or null where there is no such file. */
type Content = string | null;
const CONFLICT = Symbol("conflict");

/** By the blobs concerned, since a server asks again whenever anything changes. */
const answers = new Map<string, boolean>();

/** For each task, the others that it could not land after. No object is written. */
export async function findClashes(
  unlanded: readonly Unlanded[],
  workspace: Workspace,
  objects: Objects,
): Promise<Map<string, Clash[]>> {
  const byFile = new Map<string, { task: TaskLink; change: BlobChange; tip: Commit }[]>();
  for (const { name, changes, tip } of unlanded.length > 1 ? unlanded : []) {
    const taskFacts = findTaskFacts(name, workspace);
    if (!taskFacts || taskFacts.task.archived || getAcceptance(taskFacts).acceptance === "void") continue;
    for (const change of changes) addUnder(byFile, change[0], { task: { id: taskFacts.task.id, name }, change, tip });
  }

  const clashes = new Map<string, Clash[]>();
  const note = ({ name }: TaskLink, other: TaskLink, file: string): void => {
    const known = clashes.get(name)?.find((clash) => clash.name === other.name);
    if (known) known.files.push(file);
    else addUnder(clashes, name, { ...other, files: [file] });
  };
  for (const [file, all] of byFile) {
    const newest = all.slice(-MAX_CHANGES_PER_FILE);
    for (const [index, one] of newest.entries()) {
      for (const other of newest.slice(index + 1)) {
        const onTarget = (await objects.files(one.tip)).get(file) ?? null;
        if (!(await wouldConflict(onTarget, one.change, other.change, objects))) continue;
        note(one.task, other.task, file);
        note(other.task, one.task, file);
      }
    }
  }
  return clashes;
}

async function wouldConflict(
  onTarget: string | null,
  one: BlobChange,
  other: BlobChange,
  objects: Objects,
): Promise<boolean> {
  const key = [onTarget, one, other].join();
  const known = answers.get(key);
  if (known !== undefined) return known;

  const read = async (blob: string | null): Promise<Content> => blob && objects.text(blob);
  const base = await read(onTarget);
  // Each is put on the target first, since they may have begun from different commits, or one from the other.
  const [ours = CONFLICT, theirs = CONFLICT] = await Promise.all(
    [one, other].map(async ([, before, after]) => merge(await read(before), base, await read(after))),
  );
  const answer = ours !== CONFLICT && theirs !== CONFLICT && (await merge(base, ours, theirs)) === CONFLICT;
  if (answers.size >= MAX_REMEMBERED) answers.clear();
  answers.set(key, answer);
  return answer;
}

async function merge(base: Content, ours: Content, theirs: Content): Promise<Content | typeof CONFLICT> {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  if (base === null || ours === null || theirs === null) return CONFLICT;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-merge-"));
  try {
    for (const [name, text] of Object.entries({ base, ours, theirs })) fs.writeFileSync(path.join(folder, name), text);
    return await git(folder, ["merge-file", "--stdout", "--quiet", "ours", "base", "theirs"]);
  } catch (error) {
    // It fails on a conflict, and on binary files, which always conflict.
    if (error instanceof GitError) return CONFLICT;
    throw error;
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
