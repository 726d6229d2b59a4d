import { COMPUTED } from "@/lib/shell/paths";
import type { Ground, Reading, Write } from "./action";
import { type Mark, mark, worstOf } from "./built-in";
import type { Effects } from "./effects";
import { OperatorRules } from "./operator";
import { isDevice, markOfRead, markOfWrite, shown } from "./places";
import type { PolicySettings } from "./settings";

/** Gathers the parts of one action into its `Reading`. */
export class Tally {
  readonly ground: Ground;
  readonly settings: PolicySettings;
  readonly operator: OperatorRules;
  readonly duties = new Set<string>();
  readonly #marks: Mark[] = [];
  readonly #reads = new Set<string>();
  readonly #writes = new Map<string, Write>();
  readonly #discards = new Set<string>();
  readonly #addresses = new Set<string>();

  constructor(ground: Ground, settings: PolicySettings) {
    this.ground = ground;
    this.settings = settings;
    this.operator = new OperatorRules(settings, ground);
  }

  note(part: Mark): void {
    this.#marks.push(part);
  }

  /** `ruled` is the operator's word on the command that touches them. It stands in for the built-in rules. */
  touch({ reads = [], writes = [], discards = [] }: Effects, ruled?: Mark): void {
    const { ground, settings, operator } = this;
    for (const path of reads.filter((each) => !isDevice(each))) {
      this.note(operator.path(path) ?? ruled ?? markOfRead(path, ground));
      if (!path.includes(COMPUTED)) this.#reads.add(shown(path, ground));
    }
    for (const path of discards) {
      const place = markOfWrite({ path, how: "edit" }, ground, settings);
      this.note(operator.path(path) ?? ruled ?? (place.rule === "edit" ? mark("discard") : place));
      this.#discards.add(shown(path, ground));
    }
    for (const write of writes.filter(({ path }) => !isDevice(path))) {
      this.note(operator.path(write.path) ?? ruled ?? markOfWrite(write, ground, settings));
      const path = shown(write.path, ground);
      if (!write.path.startsWith(COMPUTED)) this.#writes.set(`${write.how} ${path}`, { path, how: write.how });
    }
  }

  findAddresses(text: string): void {
    for (const [address] of text.matchAll(/\b(?:https?|wss?|ftp|ssh):\/\/[^\s"'<>\\`\uFFFC]+/gi))
      this.#addresses.add(address.replace(/[).,;]$/, ""));
  }

  reading(verdict: Mark = worstOf(this.#marks)): Reading {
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
