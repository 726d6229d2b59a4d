// A long past must not hold up the first screen. Its tasks are counted at the start, and read afterwards.
import fs from "node:fs";
import { setImmediate as giveWay, setTimeout as sleep } from "node:timers/promises";
import { type Stage, STAGES } from "@/lib/fcop/envelope";
import { listJudgments } from "@/lib/judgments/list";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { tasksInPlay } from "@/lib/views/needs/in-play";
import { listFolder } from "@/server/store/folder-listing";
import type { Project } from "@/server/store/project";

/** With no more finished tasks than this, all are read at the start. */
const READ_AT_ONCE = 200;
/** More than a column has room for. */
const FIRST_SHOWN = 30;
/** The page that was opened with the server loads first. */
const HEAD_START_MS = 1500;
const SLICE = 40;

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
export function findEarlierTasks(project: Project): Map<string, Stage> {
  const finished = project.finishedTasks();
  if (finished.size <= READ_AT_ONCE) return new Map();
  const { root, workspace } = project;
  const inPlay = new Set(tasksInPlay(workspace).map(({ path }) => path));
  const dated = [...finished].map(([path, stage]) => {
    const at = fs.lstatSync(`${root}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { path, stage, at };
  });
  const earlier = new Map<string, Stage>();
  const shown = new Map<Stage, number>();
  for (const { path, stage } of dated.sort((a, b) => b.at - a.at)) {
    const count = shown.get(stage) ?? 0;
    if (count >= FIRST_SHOWN && !inPlay.has(path)) earlier.set(path, stage);
    else if (workspace.envelopes.at(path)) shown.set(stage, count + 1);
  }
  return earlier;
}

/** Reads all that their cards and the problems rest on, a slice at a time, so that a live change never waits long. */
export async function readEarlierTasks(paths: readonly string[], project: Project, signal: AbortSignal): Promise<void> {
  await sleep(HEAD_START_MS, null, { signal }).catch(() => undefined);
  for (let first = 0; first < paths.length && !signal.aborted; first += SLICE) {
    const { workspace } = project;
    for (const path of paths.slice(first, first + SLICE)) {
      const task = workspace.envelopes.at(path);
      if (task?.type === "TASK") listJudgments(workspace, gatherTaskFacts(task, workspace).task);
    }
    await project.read([]);
    await giveWay();
  }
}
