import { isBookkeeping } from "@/lib/evidence/change/paths";
import { checkoutAround } from "@/server/git/checkout";
import { GENERATED_FOLDERS } from "@/server/git/working-files";
import { type Watcher, watchUnder } from "@/server/system/watch-under";

const GIT_STATE = ["HEAD", "index", "packed-refs", "refs", "logs/HEAD", "worktrees"];

/** Notices commits, and changes to the files that open tasks' evidence rests on, without ever running git. */
export class WorkWatcher {
  readonly #root: string;
  readonly #onChange: () => void;
  readonly #watchers = new Map<string, Watcher>();

  constructor(root: string, onChange: () => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  /** Watches git, and these paths in each worktree, in place of whatever was watched before. */
  async watch(pathsByWorktree: ReadonlyMap<string, ReadonlySet<string>>): Promise<void> {
    const commonDir = checkoutAround(this.#root)?.commonDir;
    const targets = [
      ...(commonDir ? [{ folder: commonDir, paths: GIT_STATE, skip: isLockFile }] : []),
      ...[...pathsByWorktree].map(([folder, paths]) => ({ folder, paths: [...paths].sort(), skip: isNotWork })),
    ];
    const wanted = new Map(targets.map((target) => [JSON.stringify(target), target]));
    for (const [key, watcher] of this.#watchers) {
      if (wanted.has(key)) continue;
      this.#watchers.delete(key);
      await watcher.close();
    }
    for (const [key, { folder, paths, skip }] of wanted) {
      if (this.#watchers.has(key)) continue;
      this.#watchers.set(key, await watchUnder(folder, paths, this.#onChange, { skip }));
      // Something may have changed while the watcher was starting.
      this.#onChange();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.close()));
    this.#watchers.clear();
  }
}

function isLockFile(file: string): boolean {
  return file.endsWith(".lock");
}

function isNotWork(file: string): boolean {
  return isBookkeeping(`${file}/`) || file.split("/").some((part) => GENERATED_FOLDERS.has(part));
}
