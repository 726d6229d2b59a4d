import fs from "node:fs";
import path from "node:path";
import { entryParser, type LedgerEntry, isFromNewerRelease } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";
import type { Problem } from "@/lib/tasks/workspace";
import { isCutOff, LineTail } from "@/server/system/json-lines";
import { LEDGER_FILE, PENDING_FILE } from "@/server/system/paths";
import type { Relocate } from "./former-roots";

const CUT_OFF: Problem = {
  code: "unreadable",
  path: LEDGER_FILE,
  cause: "The last line is cut off, and is not read",
  remedy: "End it with a line break if it is whole. Otherwise restore it from a backup, or delete it.",
};

export class LedgerReader {
  ledger = new Ledger();
  /** A later release wrote here. Writing on half an understanding could skip a gate. */
  isNewer = false;
  #skipped: Problem[] = [];
  #isCutOff = false;
  readonly #root: string;
  readonly #tail: LineTail;
  readonly #relocate: Relocate;

  constructor(root: string, relocate: Relocate = (entry) => entry) {
    this.#relocate = relocate;
    this.#root = root;
    this.#tail = new LineTail(path.join(root, LEDGER_FILE));
  }

  get faults(): Problem[] {
    return this.#isCutOff ? [...this.#skipped, CUT_OFF] : this.#skipped;
  }

  refresh(): { restarted: boolean; entries: LedgerEntry[] } {
    const { restarted, lines } = this.#tail.read();
    if (restarted) {
      this.ledger = new Ledger();
      this.#skipped = [];
      this.isNewer = false;
    }
    // The line of an interrupted write is no damage: the journal writes it again.
    this.#isCutOff =
      isCutOff(path.join(this.#root, LEDGER_FILE)) && !fs.existsSync(path.join(this.#root, PENDING_FILE));
    const parse = entryParser(lines.length);
    const entries = lines.flatMap(({ number, value }) => {
      const entry = parse(value);
      if (!entry) this.#skip(number, value);
      return entry ? this.#relocate(entry) : [];
    });
    for (const entry of entries) this.ledger.apply(entry);
    return { restarted, entries };
  }

  #skip(line: number, value: unknown): void {
    const isNewer = isFromNewerRelease(value);
    if (isNewer && this.isNewer) return;
    this.isNewer ||= isNewer;
    this.#skipped.push({
      code: "unreadable",
      path: LEDGER_FILE,
      cause: isNewer ? `Line ${line} was written by a newer Holdpoint` : `Line ${line} is damaged, and is skipped`,
      remedy: isNewer ? "Upgrade Holdpoint." : "Restore the line from a backup, or delete it.",
    });
  }
}
