import fs from "node:fs";
import { once } from "node:events";
import path from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { errorMessage } from "@/lib/base/words";
import { ifPresent } from "./files";
import { noteEvent } from "./floods";
import { isWithin, relativePath } from "./paths";

/** Folders hold these by the thousand, and tracking one costs as much as reading it. Its folder reports it anyway. */
const ENVELOPE = /(?:^|[\\/])(?:TASK|REPORT|ISSUE|REVIEW)-[^\\/]*\.md$/;
const SETTLE_MS = 100;

export type Watcher = Pick<FSWatcher, "close">;

interface Options {
  skip?: (path: string) => boolean;
  /**
   * Folders of very many envelopes and no folder. Chokidar would look at every file in one, at the start and again at
   * each change, so the system's events are taken directly.
   */
  crowded?: readonly string[];
}

/**
 * Watches some paths under a folder, whether or not they exist yet, and nothing else in it.
 * An event says only that a path may have changed.
 */
export async function watchUnder(
  folder: string,
  paths: readonly string[],
  onChange: (path: string, isFolder: boolean) => void,
  { skip = () => false, crowded = [] }: Options = {},
): Promise<Watcher> {
  const isWatched = (file: string): boolean =>
    paths.some((wanted) => isWithin(wanted, file) || isWithin(file, wanted)) && !skip(file);
  // Polling hears nothing from folders, so it must track every file.
  let isPolling = false;
  const direct = new Map<string, fs.FSWatcher>();
  const watcher = watch(folder, {
    ignoreInitial: true,
    // Otherwise every removal is held back for 100 ms.
    atomic: false,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file) =>
      (!isPolling && ENVELOPE.test(file)) ||
      direct.has(relativePath(folder, file)) ||
      !isWatched(relativePath(folder, file)),
  });
  isPolling = watcher.options.backend === "polling";
  for (const place of isPolling ? [] : crowded) {
    const handOver = (): void => {
      direct.get(place)?.close();
      direct.delete(place);
      watcher.add(path.join(folder, place));
      onChange(place, true);
    };
    const own = watchFlat(path.join(folder, place), (name) => onChange(`${place}/${name}`, false), handOver);
    if (own) direct.set(place, own);
  }
  // The system's own word comes some 10 ms before chokidar's, and never leaves out the last append to a log.
  watcher.on("raw", (_event, name, details) => {
    noteEvent();
    const { watchedPath } = details as { watchedPath?: string };
    if (!name || !watchedPath || !(ENVELOPE.test(name) || name.endsWith(".jsonl"))) return;
    const file = relativePath(folder, path.resolve(watchedPath, name));
    if (isWatched(file)) onChange(file, false);
  });
  watcher.on("all", (event, file) => onChange(relativePath(folder, file), event.endsWith("Dir")));
  // An envelope may have arrived in a new folder before that was watched.
  watcher.on("addDir", (file) => {
    setTimeout(() => watcher.closed || onChange(relativePath(folder, file), true), SETTLE_MS).unref();
  });
  watcher.on("error", (error) => console.error(`Cannot watch all of ${folder}: ${errorMessage(error)}`));
  await once(watcher, "ready").catch(() => undefined);
  return {
    close() {
      for (const own of direct.values()) own.close();
      return watcher.close();
    },
  };
}

/** `onReshaped` says that the folder has got a folder of its own, or is itself gone. Null where it cannot be watched. */
function watchFlat(folder: string, onEnvelope: (name: string) => void, onReshaped: () => void): fs.FSWatcher | null {
  const isFolder = (name: string): boolean =>
    ifPresent(() => fs.lstatSync(path.join(folder, name)))?.isDirectory() === true;
  try {
    const watcher = fs.watch(folder, (_event, name) => {
      noteEvent();
      if (name && ENVELOPE.test(name)) onEnvelope(name);
      else if (!name || name === path.basename(folder) || isFolder(name) || !isFolder(".")) onReshaped();
    });
    return watcher.on("error", onReshaped);
  } catch {
    return null;
  }
}
