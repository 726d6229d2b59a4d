import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { sha } from "@/lib/fcop4/canonical";
import { transitionEvent, type Move, type Receipt, buildReceipt, receiptPath, taskPath } from "@/lib/fcop4/receipts";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import type { TransitionStep } from "@/server/fcop/steps";
import { ifPresent, readText } from "@/server/system/files";
import type { HeldLocks } from "@/server/system/lock";
import { withEvent } from "./header";
import { familyLock } from "./locks";
import { type Interruption, findInterruption, listAsCommitted, unlistedReceipts } from "./recovery";
import { readReceipt, transition } from "./steps";

const STAGES = ["inbox", "active", "review", "done", "archive"];

/** The reference refuses a workspace that lacks one, and git drops those that are empty. */
export const FCOP4_FOLDERS = [
  ...STAGES.map((stage) => `_lifecycle/${stage}`),
  "reports",
  "issues",
  "reviews",
  "operations",
  "cold",
];

export function newUrn(): string {
  return `urn:uuid:${randomUUID()}`;
}

export function newId(type: string): string {
  return `${type}-${randomUUID().replaceAll("-", "")}`;
}

/** What a write needs in order to share an FCoP 4 workspace with other programs: locks, receipts and recovery. */
export class Kernel {
  readonly root: string;
  readonly workspaceId: string;

  constructor(root: string, workspaceId: string) {
    this.root = root;
    this.workspaceId = workspaceId;
  }

  /** Begins a write. Returns the moves that stay unfinished, by task, each with its remedy. */
  recover(locks: HeldLocks, onFinished?: (receipt: Receipt) => void): Map<string, string> {
    for (const folder of FCOP4_FOLDERS) fs.mkdirSync(path.join(this.root, "fcop", folder), { recursive: true });
    const stuck = new Map<string, string>();
    const receipts = unlistedReceipts(this.root);
    listAsCommitted(
      this.root,
      receipts.filter(({ stage }) => stage === "COMMITTED"),
    );
    for (const seen of receipts.filter((receipt) => this.#isOpen(receipt))) {
      const receipt = this.#takeOver(seen, locks);
      if (!receipt) continue;
      const { cause, outlook } = findInterruption(this.root, receipt);
      if ("remedy" in outlook) {
        stuck.set(receipt.task_id, `${cause}. ${outlook.remedy}`);
      } else {
        transition(this.root, { receipt, text: outlook.text });
        onFinished?.(receipt);
      }
    }
    return stuck;
  }

  /** The unfinished moves. It takes no lock, so one that another program is making this instant is among them. */
  interruptions(): Interruption[] {
    return unlistedReceipts(this.root)
      .filter((receipt) => this.#isOpen(receipt))
      .map((receipt) => findInterruption(this.root, receipt));
  }

  /** Keeps other programs away from these tasks and their families until the locks are released. */
  async hold(ids: readonly string[], locks: HeldLocks): Promise<void> {
    for (const id of ids) await locks.take(familyLock(this.workspaceId, this.#familyRoot(id)));
  }

  /** Plans each move in turn, from the task's file as it is now. */
  planMoves(task: { path: string }, moves: readonly Move[]): TransitionStep[] {
    const id = path.posix.basename(task.path, ".md");
    const family = this.#familyRoot(id);
    let stage = path.posix.basename(path.posix.dirname(task.path));
    let source = this.#onlyCopy(id, stage);
    return moves.map((move) => {
      const text = withEvent(source, transitionEvent(stage, move));
      if (text === null) throw invalid(task.path);
      const operation = { operation_id: newUrn(), workspace_id: this.workspaceId, task_id: id, from_stage: stage };
      const receipt = buildReceipt({ ...operation, source_digest: sha(source), target_digest: sha(text) }, move);
      [stage, source] = [move.to, text];
      return { do: "transition", family, receipt, text };
    });
  }

  #isOpen({ workspace_id, stage }: Receipt): boolean {
    return workspace_id === this.workspaceId && stage !== "COMMITTED";
  }

  /** The receipt as it is under its family's lock, if the move is still unfinished and ours to finish. */
  #takeOver(seen: Receipt, locks: HeldLocks): Receipt | null {
    // Whoever holds the lock may be in the middle of this very move.
    if (!locks.tryTake(familyLock(this.workspaceId, this.#familyRoot(seen.task_id)))) return null;
    const receipt = readReceipt(this.root, receiptPath(seen));
    return receipt?.stage === "COMMITTED" ? null : receipt;
  }

  #onlyCopy(id: string, stage: string): string {
    const stages = STAGES.filter((each) => fs.existsSync(path.join(this.root, taskPath(each, id))));
    if (stages.length > 1) {
      const message = `${id} is in ${stages.join(" and ")}. Keep the right copy, and remove the other.`;
      throw new Refusal("ambiguous", message, "STATE_AMBIGUOUS");
    }
    if (stages[0] !== stage) {
      throw new Refusal("wrong_stage", `${id} is no longer in ${stage}. Look at it again.`, "INVALID_TRANSITION");
    }
    const bytes = fs.readFileSync(path.join(this.root, taskPath(stage, id)));
    if (!isUtf8(bytes)) throw invalid(taskPath(stage, id));
    return bytes.toString();
  }

  /** Looks twice, since a task that is being sent back can slip past one pass over the folders. */
  #familyRoot(id: string): string {
    for (const stage of [...STAGES, ...STAGES]) {
      const text = ifPresent(() => readText(path.join(this.root, taskPath(stage, id))));
      if (text === null) continue;
      const { branch_of } = splitFrontMatter(text).fields;
      return typeof branch_of === "string" && branch_of.startsWith("TASK-") ? branch_of : id;
    }
    return id;
  }
}

function invalid(file: string): Refusal {
  const needs = "UTF-8 without a BOM, LF line endings, and a header with a list of transitions";
  return new Refusal("unreadable", `${file} cannot be moved. Save it as FCoP 4 needs: ${needs}.`, "INVALID_ENVELOPE");
}
