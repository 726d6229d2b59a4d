import path from "node:path";
import { type Envelope, STAGES, type TaskEnvelope } from "@/lib/fcop/envelope";
import type { RecoveryClass } from "@/lib/fcop/version4";
import { classify, taskPath } from "@/lib/fcop4/receipts";
import { readReceipt } from "@/server/fcop4/steps";
import { entriesIn } from "@/server/system/files";

const OPERATIONS = "fcop/operations";

/** Tells each FCoP 4 task that lies in two folders how far its move got. No receipt is read until one does. */
export class DoubledTasks {
  readonly #root: string;
  readonly #envelopeAt: (file: string) => Envelope | undefined;
  /** Each one's name, with its receipt's file: null for none, undefined before it was looked for. */
  readonly #receipts = new Map<string, string | null | undefined>();

  constructor(root: string, envelopeAt: (file: string) => Envelope | undefined) {
    this.#root = root;
    this.#envelopeAt = envelopeAt;
  }

  notice(envelope: Envelope): void {
    const isDoubled = envelope.type === "TASK" && envelope.v4 && this.#findCopies(envelope.name).length > 1;
    if (isDoubled) this.#receipts.set(envelope.name, undefined);
  }

  classifyNew(): void {
    for (const [name, receipt] of this.#receipts) if (receipt === undefined) this.#classify(name);
  }

  /** A receipt advances while both copies stay as they are. Returns those whose class changed. */
  reclassify(): TaskEnvelope[] {
    return [...this.#receipts.keys()].flatMap((name) => this.#classify(name));
  }

  #classify(name: string): TaskEnvelope[] {
    const copies = this.#findCopies(name);
    if (copies.length < 2) this.#receipts.delete(name);
    else if (this.#receipts.get(name) === undefined) this.#receipts.set(name, this.#findReceipt(copies));
    const file = this.#receipts.get(name);
    const recovery = file ? this.#classIn(file, copies) : undefined;
    const changed = copies.filter(({ v4 }) => v4?.recovery !== recovery);
    for (const { v4 } of changed) if (v4) v4.recovery = recovery;
    return changed;
  }

  #findReceipt(copies: TaskEnvelope[]): string | null {
    const names = entriesIn(path.join(this.#root, OPERATIONS)).map(({ name }) => name);
    const files = names.filter((name) => name.startsWith("transition-")).map((name) => `${OPERATIONS}/${name}`);
    return files.find((file) => this.#classIn(file, copies)) ?? null;
  }

  /** Undefined unless the file is the receipt of an unfinished move between two of these copies. */
  #classIn(file: string, copies: TaskEnvelope[]): RecoveryClass | undefined {
    const receipt = readReceipt(this.#root, file);
    if (!receipt || receipt.stage === "COMMITTED") return undefined;
    const [source, target] = [receipt.source_path, receipt.target_path].map(
      (place) => copies.find((copy) => copy.path === place)?.v4?.sha256,
    );
    return source && target ? classify(receipt, source, target) : undefined;
  }

  #findCopies(name: string): TaskEnvelope[] {
    return STAGES.map((stage) => this.#envelopeAt(taskPath(stage, name))).filter((copy) => copy?.type === "TASK");
  }
}
