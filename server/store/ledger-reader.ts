import path from "node:path";
import { isFields } from "@/lib/fcop/fields";
import { entryParser, LEDGER_VERSION, type LedgerEntry } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";
import type { Problem } from "@/lib/workspace/views";
import { LineTail } from "./json-lines";
import { LEDGER_FILE } from "./paths";

export class LedgerReader {
  ledger = new Ledger();
  faults: Problem[] = [];
  /** A later release wrote here. Writing on half an understanding could skip a gate. */
  isNewer = false;
  readonly #tail: LineTail;

  constructor(root: string) {
    this.#tail = new LineTail(path.join(root, LEDGER_FILE));
  }

  refresh(): { restarted: boolean; entries: LedgerEntry[] } {
    const { restarted, lines } = this.#tail.read();
    if (restarted) {
      this.ledger = new Ledger();
      this.faults = [];
      this.isNewer = false;
    }
    const parse = entryParser(lines.length);
    const entries = lines.flatMap(({ number, value }) => {
      const entry = parse(value);
      if (!entry) this.#skip(number, value);
      return entry ?? [];
    });
    for (const entry of entries) this.ledger.apply(entry);
    return { restarted, entries };
  }

  #skip(line: number, value: unknown): void {
    const isNewer = isFields(value) && Number(value.v) > LEDGER_VERSION;
    if (isNewer && this.isNewer) return;
    this.isNewer ||= isNewer;
    this.faults.push({
      code: "unreadable",
      path: LEDGER_FILE,
      cause: isNewer ? `Line ${line} was written by a newer Holdpoint` : `Line ${line} is damaged, and is skipped`,
      remedy: isNewer ? "Upgrade Holdpoint." : "Restore the line from a backup, or delete it.",
    });
  }
}
