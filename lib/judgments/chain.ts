import { stringify } from "safe-stable-stringify";
import type { ReviewEnvelope } from "@/lib/fcop/envelope";
import { filterEntries, type EntryOf, type LedgerEntry } from "@/lib/ledger/entry";

/** The file is as it was written, and the ledger's copy still agrees with it. */
export function isIntact({ digest, record }: ReviewEnvelope, entry: EntryOf<"judgment">): boolean {
  if (digest !== entry.digest) return false;
  // One schema read both, so their keys are nearly always in one order, and sorting them is slow.
  return (
    !record || JSON.stringify(record) === JSON.stringify(entry.record) || stringify(record) === stringify(entry.record)
  );
}

/** Each judgment names the digest of its task's previous one, so removing one from the ledger shows in the next. */
export function brokenLinks(entries: readonly LedgerEntry[]): EntryOf<"judgment">[] {
  const latest = new Map<string, string>();
  return filterEntries("judgment", entries).filter(({ task, digest, record }) => {
    const previous = latest.get(task);
    latest.set(task, digest);
    return record.previous !== previous;
  });
}
