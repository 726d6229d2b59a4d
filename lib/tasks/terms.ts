import { seatRole } from "@/lib/base/actor";
import { hashValue } from "@/lib/base/digest";
import type { Contract } from "@/lib/evidence/change/contract";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { filterEntries, type LedgerEntry, type Moment } from "@/lib/ledger/entry";

/** What a task asks, and of whom. Once they are recorded, only a judgment changes them; editing the file does not. */
export interface Terms {
  /** The recipient with its slot. */
  seat: string;
  contract: Contract | null;
  /** The tasks that it comes after, by file name or id. */
  after: string[];
  created: Moment;
  /** The digest of the contract that the file should hold. Null until a hand-written task is claimed. */
  fileDigest: string | null;
  /** Changes to checks' scripts that a judge has allowed. */
  acknowledged: string[];
}

export function taskTerms(task: TaskEnvelope, entries: readonly LedgerEntry[]): Terms {
  const origin = recordedOrigin(entries);
  const records = filterEntries("judgment", entries).map(({ record }) => record);
  const amended = records.findLast(({ terms }) => terms)?.terms;
  const recipient = task.recipient ?? "UNKNOWN";
  const { contract, after } = amended ?? origin ?? task;
  return {
    seat: records.findLast(({ to }) => to)?.to ?? (task.slot ? `${seatRole(recipient)}.${task.slot}` : recipient),
    contract,
    after,
    created: origin?.created ?? { at: task.createdAt ?? task.modifiedAt, tips: [] },
    fileDigest: amended?.file_digest ?? (origin && hashValue(origin.contract)),
    acknowledged: amended?.acknowledged ?? [],
  };
}

export function recordedOrigin(entries: readonly LedgerEntry[]): Pick<Terms, "contract" | "after" | "created"> | null {
  const [created] = filterEntries("task_created", entries);
  if (!created) return filterEntries("task_claimed", entries)[0]?.found ?? null;
  return {
    contract: created.contract,
    after: created.after,
    created: created.adopted?.began ?? { at: created.at, tips: created.tips },
  };
}
