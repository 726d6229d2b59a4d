import fs from "node:fs";
import path from "node:path";
import { byCodePoint, sha } from "@/lib/fcop4/canonical";
import { classify, type Receipt, receiptPath } from "@/lib/fcop4/receipts";
import { entriesIn, ifPresent, readText, PRIVATE_FILE } from "@/server/system/files";
import { COMMITTED_RECEIPTS } from "@/server/system/paths";
import { withEvent } from "./header";
import { digestAt, readReceipt } from "./steps";

/** Receipts stay for ever and never change once committed, so a list of those spares each write from reading them. */
export function unlistedReceipts(root: string): Receipt[] {
  const listed = new Set(ifPresent(() => readText(path.join(root, COMMITTED_RECEIPTS)))?.split("\n"));
  return entriesIn(path.join(root, "fcop/operations"))
    .filter(({ name }) => name.startsWith("transition-") && !listed.has(name))
    .flatMap(({ name }) => {
      const file = `fcop/operations/${name}`;
      const receipt = readReceipt(root, file);
      // A copy under another name says nothing of how far the move has come since.
      return receipt && receiptPath(receipt) === file ? [receipt] : [];
    });
}

/** Needs the write lock. */
export function listAsCommitted(root: string, receipts: readonly Receipt[]): void {
  if (receipts.length === 0) return;
  const list = path.join(root, COMMITTED_RECEIPTS);
  fs.mkdirSync(path.dirname(list), { recursive: true });
  fs.appendFileSync(list, receipts.map((receipt) => `${path.posix.basename(receiptPath(receipt))}\n`).join(""), {
    mode: PRIVATE_FILE,
  });
}

export interface Interruption {
  receipt: Receipt;
  cause: string;
  /** The task as the move leaves it or, where finishing is not safe, what a person can do. */
  outlook: { text: string } | { remedy: string };
}

/** Whether a move that is not committed can be finished. It changes nothing. */
export function findInterruption(root: string, receipt: Receipt): Interruption {
  const { task_id, source_path, target_path } = receipt;
  const found = classify(receipt, digestAt(root, source_path), digestAt(root, target_path));
  const stopped = `The move of ${task_id} to ${path.posix.dirname(target_path)}/ was interrupted (${found})`;
  const giveUp = `move ${receiptPath(receipt)} out of fcop/`;
  if (found === "DIVERGENT_DUPLICATE" || found === "INDETERMINATE") {
    const remedy = `Nothing was deleted. Keep the right copy of the task, remove any other, and ${giveUp}.`;
    return { receipt, cause: `${stopped}, and its files are not as its receipt expects`, outlook: { remedy } };
  }
  const text = found === "NOT_COMMITTED" ? rebuiltTarget(root, receipt) : readText(path.join(root, target_path));
  if (text !== null) return { receipt, cause: stopped, outlook: { text } };
  const remedy = `Repeat it with the program that began it, or ${giveUp}.`;
  return { receipt, cause: `${stopped}, and Holdpoint cannot make it again`, outlook: { remedy } };
}

function rebuiltTarget(root: string, receipt: Receipt): string | null {
  if (!gateStillHolds(root, receipt)) return null;
  const event = Object.entries(receipt.transition).toSorted(([left], [right]) => byCodePoint(left, right));
  const text = withEvent(readText(path.join(root, receipt.source_path)), Object.fromEntries(event));
  return text !== null && sha(text) === receipt.target_digest ? text : null;
}

/** Since the move began, its evidence may have been edited or replaced, and a family may have moved on. */
function gateStillHolds(root: string, receipt: Receipt): boolean {
  const { evidence_ref, evidence_digest, authorization_ref, authorization_digest, family_digest } = receipt;
  const isIntact = (id: string, digest: unknown): boolean =>
    digestAt(root, `fcop/${id.startsWith("REPORT") ? "reports" : "reviews"}/${id}.md`) === digest;
  return (
    !family_digest &&
    (typeof authorization_ref !== "string" || isIntact(authorization_ref, authorization_digest)) &&
    evidence_ref.every((id, index) => isIntact(id, evidence_digest[index]) && !isNamedByAnotherReport(root, id))
  );
}

function isNamedByAnotherReport(root: string, id: string): boolean {
  const folder = path.join(root, "fcop/reports");
  return entriesIn(folder).some(
    (entry) => entry.isFile() && entry.name !== `${id}.md` && readText(path.join(folder, entry.name)).includes(id),
  );
}
