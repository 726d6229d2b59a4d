import { stringify } from "safe-stable-stringify";
import type { ReviewEnvelope } from "@/lib/fcop/envelope";
import { filterEntries, type EntryOf, type LedgerEntry } from "@/lib/ledger/entry";

/** Neither is ever changed in place, and a server compares them all again whenever the ledger grows. */
const compared = new WeakMap<ReviewEnvelope, EntryOf<"judgment">>();

/** The file is as it was written, and the ledger's copy still agrees with it. */
export function isIntact(review: ReviewEnvelope, entry: EntryOf<"judgment">): boolean {
  if (compared.get(review) === entry) return true;
  const agrees =
    review.digest === entry.digest && (!review.record || stringify(review.record) === stringify(entry.record));
  if (agrees) compared.set(review, entry);
  return agrees;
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
