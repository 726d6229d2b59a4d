// A long past must not hold up the first screen. Its tasks are counted at the start, and read afterwards.
import fs from "node:fs";
import { setImmediate as giveWay } from "node:timers/promises";
import { type Stage, STAGES } from "@/lib/fcop/envelope";
import { tasksInPlay } from "@/lib/views/needs/in-play";
import { listFolder } from "@/server/store/folder-listing";
import type { Project } from "@/server/store/project";

/** With no more finished tasks than this, all are read at the start. */
export const READ_AT_ONCE = 200;
/** More than a column has room for. */
const FIRST_SHOWN = 30;
const SLICE = 100;
const SHELVED_EVERY = 4 * SLICE;

export type Place = Stage | "retired";

/** The folders in which envelopes have piled up. */
export function crowdedFolders(root: string): string[] {
  return [...STAGES.map((stage) => `fcop/_lifecycle/${stage}`), "fcop/reports", "fcop/reviews"].filter((folder) => {
    try {
      const { files, folders } = listFolder(root, folder);
      return files.length > READ_AT_ONCE && folders.length === 0;
    } catch {
      // The read that follows shows why it cannot be listed.
      return false;
    }
  });
}

/** After a `skim`: the finished tasks that the first screen does not show, newest first. It reads those that it does. */
export function findEarlierTasks(project: Project): Map<string, Place> {
  const finished = project.pastTasks();
  if (finished.size <= READ_AT_ONCE) return new Map();
  const { root, workspace } = project;
  const inPlay = new Set(tasksInPlay(workspace).map(({ path }) => path));
  const dated = [...finished].map(([path, stage]) => {
    const at = fs.lstatSync(`${root}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { path, stage, at };
  });
  const earlier = new Map<string, Place>();
  const shown = new Map<Place, number>();
  for (const { path, stage } of dated.sort((a, b) => b.at - a.at)) {
    const count = shown.get(stage) ?? 0;
    if (count >= FIRST_SHOWN && !inPlay.has(path)) earlier.set(path, stage);
    else if (workspace.envelopes.at(path)) shown.set(stage, count + 1);
  }
  return earlier;
}

/** Works through a long list a slice at a time, so that a live change never waits long and little is held at once. */
export async function inSlices<Item>(
  items: readonly Item[],
  { project, signal }: { project: Project; signal: AbortSignal },
  work: (slice: Item[]) => unknown,
): Promise<void> {
  for (let first = 0; first < items.length && !signal.aborted; first += SLICE) {
    await work(items.slice(first, first + SLICE));
    if (first % SHELVED_EVERY === 0) project.shelve();
    await giveWay();
  }
  project.shelve();
}
