import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { canonicalJson, sha } from "@/lib/fcop4/canonical";
import { type Receipt, receiptPath, receiptSchema } from "@/lib/fcop4/receipts";
import type { CreateStep, TransitionStep } from "@/server/fcop/steps";
import { ifPresent, publish, readText, replace, syncFolder } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import type { Lock } from "@/server/system/lock";
import { PENDING_FILE } from "@/server/system/paths";
import { familyLock } from "./locks";

export function createRecordPath(key: string): string {
  return `fcop/operations/create-${key}.json`;
}

export function stepLock(root: string, step: CreateStep | TransitionStep): Lock {
  if (step.do === "transition") return familyLock(step.receipt.workspace_id, step.family);
  return { file: path.join(root, `fcop/operations/create-${step.record.key}.lock`), guards: step.record.task_id };
}

export function digestAt(root: string, file: string): string | null {
  return ifPresent(() => sha(fs.readFileSync(path.join(root, file))));
}

export function readReceipt(root: string, file: string): Receipt | null {
  return receiptSchema.safeParse(parseJson(ifPresent(() => readText(path.join(root, file))) ?? "")).data ?? null;
}

export function create(root: string, { path: file, text, record }: CreateStep): void {
  // After a kill, the reference may have moved the task on, and it must not appear in the inbox again.
  const lifecycle = path.join(root, "fcop/_lifecycle");
  const isElsewhere = (stage: string): boolean => fs.existsSync(path.join(lifecycle, stage, path.basename(file)));
  if (!["active", "review", "done", "archive"].some(isElsewhere)) publish(path.join(root, file), text);
  publish(path.join(root, createRecordPath(record.key)), `${canonicalJson(record)}\n`);
}

/** The five steps of a move, from wherever an earlier try stopped. */
export function transition(root: string, { receipt, text }: Pick<TransitionStep, "receipt" | "text">): void {
  const file = receiptPath(receipt);
  const stage = readReceipt(root, file)?.stage ?? "PREPARED";
  if (stage === "COMMITTED") return;
  const source = digestAt(root, receipt.source_path);
  const target = digestAt(root, receipt.target_path);
  const isSourceSound = source === receipt.source_digest || (source === null && stage === "TARGET_DURABLE");
  const isTargetSound = target === receipt.target_digest || (target === null && stage === "PREPARED");
  if (!isSourceSound || !isTargetSound) {
    const message =
      `${receipt.task_id} changed while its move to ${receipt.target_path} was interrupted. Nothing was deleted. ` +
      `Keep the right copy of the task, and move any other, ${PENDING_FILE} and ${file} out of the project.`;
    throw new Refusal("ambiguous", message, "RECOVERY_REQUIRED");
  }
  const at = (next: Receipt["stage"]): string => `${canonicalJson({ ...receipt, stage: next })}\n`;
  if (stage === "PREPARED") {
    publish(path.join(root, file), at("PREPARED"));
    publish(path.join(root, receipt.target_path), text);
    replace(path.join(root, file), at("TARGET_DURABLE"));
  }
  fs.rmSync(path.join(root, receipt.source_path), { force: true });
  syncFolder(path.dirname(path.join(root, receipt.source_path)));
  replace(path.join(root, file), at("COMMITTED"));
}
