import type { Folders, Reading, Write } from "@/lib/activity/action";
import type { PolicySettings } from "@/lib/settings/guard";
import { COMPUTED } from "@/lib/shell/paths";
import { type Classification, mark, worstMark } from "./built-in";
import type { Effects } from "./effects";
import { OperatorRules } from "./operator";
import { isDevice, markOfRead, markOfWrite, shown } from "./places";

/** Gathers the parts of one action into its `Reading`. */
export class Tally {
  readonly folders: Folders;
  readonly settings: PolicySettings;
  readonly operator: OperatorRules;
  readonly duties = new Set<string>();
  readonly #marks: Classification[] = [];
  readonly #reads = new Set<string>();
  readonly #writes = new Map<string, Write>();
  readonly #discards = new Set<string>();
  readonly #addresses = new Set<string>();

  constructor(folders: Folders, settings: PolicySettings) {
    this.folders = folders;
    this.settings = settings;
    this.operator = new OperatorRules(settings, folders);
  }

  note(part: Classification): void {
    this.#marks.push(part);
  }

  /** `ruled` is the operator's word on the command that touches them. It stands in for the built-in rules. */
  touch({ reads = [], writes = [], discards = [] }: Effects, ruled?: Classification): void {
    const { folders, settings, operator } = this;
    for (const path of reads.filter((each) => !isDevice(each))) {
      this.note(operator.path(path) ?? ruled ?? markOfRead(path, folders));
      if (!path.includes(COMPUTED)) this.#reads.add(shown(path, folders));
    }
    for (const path of discards) {
      const place = markOfWrite({ path, how: "edit" }, folders, settings);
      this.note(operator.path(path) ?? ruled ?? (place.rule === "edit" ? mark("discard") : place));
      this.#discards.add(shown(path, folders));
    }
    for (const write of writes.filter(({ path }) => !isDevice(path))) {
      this.note(operator.path(write.path) ?? ruled ?? markOfWrite(write, folders, settings));
      const path = shown(write.path, folders);
      if (!write.path.startsWith(COMPUTED)) this.#writes.set(`${write.how} ${path}`, { path, how: write.how });
    }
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
      addresses: [...this.#addresses],
      duties: [...this.duties],
    };
  }
}
