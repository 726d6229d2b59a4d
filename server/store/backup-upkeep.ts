import type { Ledger } from "@/lib/ledger/ledger";
import type { Problem } from "@/lib/tasks/workspace";
import { leadsOut } from "@/server/system/files";
import type { Backup } from "./backup";
import { lossIn, restoreToolFiles } from "./backup-restore";

/** Keeps a backup in step with the workspace as that is read. */
export class BackupUpkeep {
  /** What the project lacked at the last update. */
  loss: Problem | null = null;
  readonly #backup: Backup;
  readonly #ledger: () => Ledger;
  readonly #looksOnly: boolean;

  constructor(backup: Backup, ledger: () => Ledger, looksOnly: boolean) {
    this.#backup = backup;
    this.#ledger = ledger;
    this.#looksOnly = looksOnly;
  }

  /** Copies what is new, and finds what is gone. Given `thorough`, it compares every file. */
  update(read: readonly string[], thorough = false): void {
    if (!this.#looksOnly) {
      restoreToolFiles(this.#backup);
      this.#backup.update(read, this.#toolFiles(), thorough);
    }
    this.loss = lossIn(this.#backup);
  }

  /** For envelopes that were read since the last update. */
  keep(read: readonly string[]): void {
    if (!this.#looksOnly) this.#backup.keep(read);
    this.loss = lossIn(this.#backup);
  }

  /** What `connect` wrote in this folder, for the tools that are still connected. */
  #toolFiles(): string[] {
    const { root } = this.#backup;
    const own = this.#ledger()
      .ofType("connection")
      .filter(({ worktree }) => worktree === root);
    const connected = own.filter(({ tool }) => own.findLast((entry) => entry.tool === tool)?.connected);
    return [...new Set(connected.flatMap(({ written }) => Object.keys(written)))].filter(
      (file) => !leadsOut(root, file),
    );
  }
}
