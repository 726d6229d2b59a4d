import type { ReviewEnvelope } from "@/lib/fcop/envelope";
import { entriesOf, type EntryOf, type LedgerEntry } from "@/lib/ledger/entry";
import { digestOf } from "@/lib/text/digest";

/** The file is as it was written, and the ledger's copy still agrees with it. */
export function isIntact(review: ReviewEnvelope, { digest, record }: EntryOf<"judgment">): boolean {
  return review.digest === digest && (!review.record || digestOf(review.record) === digestOf(record));
}

/** Each judgment names the digest of its task's previous one, so removing one from the ledger shows in the next. */
export function brokenLinks(entries: readonly LedgerEntry[]): EntryOf<"judgment">[] {
  const latest = new Map<string, string>();
  return entriesOf("judgment", entries).filter(({ task, digest, record }) => {
    const previous = latest.get(task);
    latest.set(task, digest);
    return record.previous !== previous;
  });
}
