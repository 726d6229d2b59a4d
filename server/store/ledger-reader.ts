import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { entryParser, type LedgerEntry, isFromNewerRelease } from "@/lib/ledger/entry";
import { Ledger, type SavedLedger } from "@/lib/ledger/ledger";
import type { Problem } from "@/lib/tasks/workspace";
import { isCutOff, LineTail, parseJson } from "@/server/system/json-lines";
import { LEDGER_CHECKPOINT, LEDGER_FILE, PENDING_FILE } from "@/server/system/paths";
import { loadOwnCache, saveOwnCache } from "./caches";
import type { Relocate } from "./former-roots";
import { emptyLineMap, extendLineMap, type LineMap, mappedBytes, readEntryLines } from "./ledger-lines";
import { breakSeal, ledgerBeginsWith } from "./ledger-seal";

/** Past this much that no checkpoint covers, a new one costs less than the next few commands would. */
export const CHECKPOINT_BYTES = 128 * 1024;

const CUT_OFF: Problem = {
  code: "unreadable",
  path: LEDGER_FILE,
  cause: "The last line is cut off, and is not read",
  remedy: "End it with a line break if it is whole. Otherwise restore it from a backup, or delete it.",
};

/** What was learnt of the file, besides the ledger itself. */
interface Progress {
  lines: LineMap;
  /** Each worktree as it is stored, and where it was taken to be. */
  worktrees: Map<string, string>;
  skipped: Problem[];
  isNewer: boolean;
}

type Checkpoint = Progress & { ledger: SavedLedger };

interface Options {
  relocate?: Relocate;
  /** Its first read leaves a checkpoint, if it had to parse more bytes than this. */
  savesAfter?: number;
}

/** Follows the ledger. It starts from a checkpoint, if the file still begins with the bytes that made that. */
export class LedgerReader {
  ledger = new Ledger();
  #progress = noProgress();
  /** Null until the first read, and once a line turned out to have changed. */
  #tail: LineTail | null = null;
  #hasRead = false;
  #isCutOff = false;
  readonly #root: string;
  readonly #file: string;
  readonly #relocate: Relocate;
  readonly #savesAfter: number;
  readonly #parse = entryParser();

  constructor(root: string, { relocate = (entry) => entry, savesAfter = Infinity }: Options = {}) {
    this.#root = root;
    this.#file = path.join(root, LEDGER_FILE);
    this.#relocate = relocate;
    this.#savesAfter = savesAfter;
  }

  /** A later release wrote here. Writing on half an understanding could skip a gate. */
  get isNewer(): boolean {
    return this.#progress.isNewer;
  }

  get faults(): Problem[] {
    return this.#isCutOff ? [...this.#progress.skipped, CUT_OFF] : this.#progress.skipped;
  }

  /** `entries` leaves out those that a checkpoint covers. */
  refresh(): { restarted: boolean; entries: LedgerEntry[] } {
    const isFirst = !this.#tail;
    const tail = (this.#tail ??= this.#start());
    const covered = mappedBytes(this.#progress.lines);
    const { restarted, pieces } = tail.readInPieces();
    if (restarted) {
      this.#tail = null;
      return { ...this.refresh(), restarted };
    }
    // The line of an interrupted write is no damage: the journal writes it again.
    this.#isCutOff = isCutOff(this.#file) && !fs.existsSync(path.join(this.#root, PENDING_FILE));
    const entries: LedgerEntry[] = [];
    for (const lines of pieces) for (const { number, value } of lines) entries.push(...this.#take(number, value));
    if (isFirst && mappedBytes(this.#progress.lines) - covered > this.#savesAfter)
      saveOwnCache(this.#root, LEDGER_CHECKPOINT, {
        ...this.#progress,
        ledger: this.ledger.save(),
      } satisfies Checkpoint);
    const isAnew = isFirst && this.#hasRead;
    this.#hasRead = true;
    return { restarted: isAnew, entries };
  }

  #start(): LineTail {
    const { ledger: saved, ...progress } = this.#checkpoint() ?? { ...noProgress(), ledger: undefined };
    this.#progress = progress;
    this.ledger = new Ledger([], saved && { ...saved, read: (positions) => this.#readEarlier(positions, progress) });
    const tail = new LineTail(this.#file);
    tail.skipTo(mappedBytes(progress.lines), progress.lines.length);
    tail.onBytes = (bytes) => extendLineMap(progress.lines, bytes);
    return tail;
  }

  #checkpoint(): Checkpoint | undefined {
    const checkpoint = loadOwnCache<Checkpoint>(this.#root, LEDGER_CHECKPOINT);
    if (!checkpoint) return undefined;
    const hasMoved = [...checkpoint.worktrees].some(([worktree, was]) => this.#relocate({ worktree }).worktree !== was);
    const covered = { bytes: mappedBytes(checkpoint.lines), checksum: checkpoint.lines.checksum };
    const seals = this.#savesAfter < Infinity;
    return !hasMoved && ledgerBeginsWith(this.#root, covered, { seals }) ? checkpoint : undefined;
  }

  #take(line: number, value: unknown): LedgerEntry[] {
    const stored = this.#parse(value);
    if (!stored) {
      this.#skip(line, value);
      return [];
    }
    const entry = this.#relocate(stored);
    if ("worktree" in stored && "worktree" in entry) this.#progress.worktrees.set(stored.worktree, entry.worktree);
    this.#progress.lines.ofEntries[this.ledger.length] = line - 1;
    this.ledger.apply(entry);
    return [entry];
  }

  #readEarlier(positions: readonly number[], { lines }: Progress): LedgerEntry[] {
    const texts = readEntryLines(this.#file, lines, positions) ?? [];
    const entries = texts.flatMap((text) => this.#parse(parseJson(text)) ?? []);
    if (entries.length === positions.length) return entries.map(this.#relocate);
    this.#tail = null;
    breakSeal(this.#root);
    throw new Refusal("busy", `${LEDGER_FILE} was edited while it was being read. Try again.`);
  }

  #skip(line: number, value: unknown): void {
    const isNewer = isFromNewerRelease(value);
    if (isNewer && this.isNewer) return;
    this.#progress.isNewer ||= isNewer;
    this.#progress.skipped.push({
      code: "unreadable",
      path: LEDGER_FILE,
      cause: isNewer ? `Line ${line} was written by a newer Holdpoint` : `Line ${line} is damaged, and is skipped`,
      remedy: isNewer ? "Upgrade Holdpoint." : "Restore the line from a backup, or delete it.",
    });
  }
}

function noProgress(): Progress {
  return { lines: emptyLineMap(), worktrees: new Map(), skipped: [], isNewer: false };
}
