import type { OwnDetail } from "@/lib/activity/event";
import type { EntryOf, LedgerEntry } from "@/lib/ledger/entry";

/** How the stream tells these ledger entries. */
export type Lines<Type extends LedgerEntry["type"]> = { [Each in Type]: (entry: EntryOf<Each>) => OwnDetail };
