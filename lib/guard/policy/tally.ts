import type { Folders, Reading, Target, Write } from "@/lib/activity/action";
import type { PolicySettings } from "@/lib/settings/guard";
import { baseName, COMPUTED, isWithin, resolved } from "@/lib/shell/paths";
import { type Classification, mark, worstMark } from "./built-in";
import type { Effects } from "./effects";
import { OperatorRules } from "./operator";
import { isDevice, markOfRead, markOfWrite, shown, worktreeHolding } from "./places";

/** What the rules may ask of the disk. Paths are absolute. */
export interface Disk {
  /** With links followed, and spelt as the disk spells it. */
  realPath(path: string): string;
  exists(path: string): boolean;
  /** A small text file, if it is there. */
  text(path: string): string | undefined;
}

export const NO_DISK: Disk = { realPath: (path) => path, exists: () => false, text: () => undefined };

/** Gathers the parts of one action into its `Reading`. */
export class Tally {
  readonly folders: Folders;
  readonly settings: PolicySettings;
  readonly operator: OperatorRules;
  readonly disk: Disk;
  readonly duties = new Set<string>();
  readonly #marks: Classification[] = [];
  readonly #reads = new Set<string>();
  readonly #writes = new Map<string, Write>();
  readonly #discards = new Set<string>();
  readonly #targets = new Map<string, Target>();
  readonly #addresses = new Set<string>();

  constructor(folders: Folders, settings: PolicySettings, disk: Disk) {
    this.disk = disk;
    this.folders = folders;
    this.settings = settings;
    this.operator = new OperatorRules(settings, folders);
  }

  note(part: Classification): void {
    this.#marks.push(part);
  }

  /** `ruled` is the operator's word on the command that touches them. It stands in for the built-in rules. */
  touch({ reads = [], writes = [], discards = [], targets = [] }: Effects, ruled?: Classification): void {
    const { folders, settings, operator } = this;
    for (const path of reads.filter((each) => !isDevice(each))) {
      this.note(operator.path(path) ?? ruled ?? markOfRead(path, folders));
      if (!path.includes(COMPUTED)) this.#reads.add(shown(path, folders));
    }
    for (const path of discards.map((each) => this.#real(each, true))) {
      // A worktree inside the agent's own is judged by whose work it holds.
      const isInner = isWithin(folders.worktree, path) && worktreeHolding(path, folders) !== folders.worktree;
      const place = isInner ? mark("edit") : markOfWrite({ path, how: "edit" }, folders, settings);
      this.note(operator.path(path) ?? ruled ?? (place.rule === "edit" ? mark("discard") : place));
      this.#discards.add(shown(path, folders));
    }
    this.aimAt(targets);
    for (const { path: given, how } of writes.filter(({ path }) => !isDevice(path))) {
      const write = { path: this.#real(given, how === "delete" || how === "move"), how };
      this.note(operator.path(write.path) ?? ruled ?? markOfWrite(write, folders, settings));
      const path = shown(write.path, folders);
      if (!write.path.startsWith(COMPUTED)) this.#writes.set(`${write.how} ${path}`, { path, how: write.how });
    }
  }

  aimAt(targets: readonly Target[]): void {
    for (const target of targets.filter(({ path }) => !isDevice(path) && !path.startsWith(COMPUTED))) {
      const path = this.#real(target.path, target.work === "all").replaceAll(COMPUTED, "*");
      this.#targets.set(`${target.work} ${target.revision} ${path}`, { ...target, path });
    }
  }

  /** Removing a link leaves its target alone. Writing to it does not. */
  #real(path: string, isRemoved: boolean): string {
    if (path.startsWith(COMPUTED)) return path;
    if (!isRemoved) return resolved("/", this.disk.realPath(path));
    return resolved(this.disk.realPath(resolved(path, "..")), baseName(path));
  }

  findAddresses(text: string): void {
    for (const [address] of text.matchAll(/\b(?:https?|wss?|ftp|ssh):\/\/[^\s"'<>\\`\uFFFC]+/gi))
      this.#addresses.add(address.replace(/[).,;]$/, ""));
  }

  reading(verdict: Classification = worstMark(this.#marks)): Reading {
    return {
      ...verdict,
      reads: [...this.#reads],
      writes: [...this.#writes.values()],
      discards: [...this.#discards],
      targets: [...this.#targets.values()],
      addresses: [...this.#addresses],
      duties: [...this.duties],
    };
  }
}
