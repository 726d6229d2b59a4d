// A long past must not hold up the first screen. Its tasks are counted at the start, and read afterwards.
import fs from "node:fs";
import { type Stage, STAGES } from "@/lib/fcop/envelope";
import { tasksInPlay } from "@/lib/views/needs/in-play";
import { WORTH_SAVING } from "@/server/store/caches";
import { listFolder } from "@/server/store/folder-listing";
import type { Project } from "@/server/store/project";

/** With no more finished tasks than this, all are read at the start. */
const READ_AT_ONCE = 200;
/** Until an inbox is read whole, its most urgent task may not be on top, so only a very long one waits. */
const LONG_INBOX = 1000;
/** More than a column has room for. */
const FIRST_SHOWN = 30;

export type Place = Stage | "retired";

/** The folders in which envelopes have piled up. */
export function crowdedFolders({ root, looksOnly }: Project): string[] {
  return [...STAGES.map((stage) => `fcop/_lifecycle/${stage}`), "fcop/reports", "fcop/reviews"].filter((folder) => {
    try {
      const { files, folders } = listFolder(root, folder, looksOnly ? Infinity : WORTH_SAVING);
      return files.length > READ_AT_ONCE && folders.length === 0;
    } catch {
      // The read that follows shows why it cannot be listed.
      return false;
    }
  });
}

/** After a `skim`: the piled-up tasks that the first screen does not show, newest first. It reads those that it does. */
export function findEarlierTasks(project: Project): Map<string, Place> {
  const { root, workspace } = project;
  const piled = listPiledUp(project);
  if (piled.length <= READ_AT_ONCE) return new Map();
  const dated = piled.map((task) => ({
    task,
    at: fs.lstatSync(`${root}/${task.path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  const shown = new Map<Place, number>();
  const earlier = dated
    .sort((a, b) => b.at - a.at)
    .map(({ task }) => task)
    .filter(({ path, place }) => {
      const count = shown.get(place) ?? 0;
      if (count < FIRST_SHOWN && workspace.envelopes.at(path)) shown.set(place, count + 1);
      return count >= FIRST_SHOWN;
    });
  const names = new Set(earlier.flatMap(({ name, place }) => (place === "inbox" ? name : [])));
  const isSkipped = (name: string): boolean => names.has(name) || workspace.ledger.retired.has(name);
  const inPlay = new Set(tasksInPlay(workspace, { has: isSkipped }).map(({ path }) => path));
  return new Map(earlier.flatMap(({ path, place }) => (inPlay.has(path) ? [] : [[path, place]])));
}

/** The finished and the retired tasks, and those in a very long inbox that nobody has claimed or judged. */
function listPiledUp(project: Project): { path: string; name: string; place: Place }[] {
  const { retired, undecided } = project.workspace.ledger;
  const tasks = [...project.taskFiles()].flatMap(([path, stage]) => {
    const name = path.slice(path.lastIndexOf("/") + 1, -".md".length);
    return stage ? { path, name, place: stage === "active" && retired.has(name) ? ("retired" as const) : stage } : [];
  });
  const isInboxLong = tasks.filter(({ place }) => place === "inbox").length > LONG_INBOX;
  return tasks.filter(({ name, place }) =>
    place === "inbox" ? isInboxLong && !undecided.has(name) : place !== "active" && place !== "review",
  );
}
