import { once } from "node:events";
import { type FSWatcher, watch } from "chokidar";
import { messageOf } from "@/lib/text/words";
import { isWithin, relativePath } from "@/server/store/paths";

/**
 * Watches some paths under a folder, whether or not they exist yet, and nothing else in it.
 * An event says only that a path may have changed.
 */
export async function watchUnder(
  folder: string,
  paths: readonly string[],
  onChange: (path: string, isFolder: boolean) => void,
  skip: (path: string) => boolean = () => false,
): Promise<FSWatcher> {
  const isWatched = (file: string): boolean =>
    paths.some((wanted) => isWithin(wanted, file) || isWithin(file, wanted)) && !skip(file);
  const watcher = watch(folder, {
    ignoreInitial: true,
    // Otherwise every removal is held back for 100 ms.
    atomic: false,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file) => !isWatched(relativePath(folder, file)),
  });
  watcher.on("all", (event, file) => onChange(relativePath(folder, file), event.endsWith("Dir")));
  watcher.on("error", (error) => console.error(`Cannot watch all of ${folder}: ${messageOf(error)}`));
  await once(watcher, "ready").catch(() => undefined);
  return watcher;
}
