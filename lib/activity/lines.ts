import type { EntryOf, LedgerEntry } from "@/lib/ledger/entry";
import type { OwnDetail } from "./event";

/** How the stream tells these ledger entries. */
export type Lines<Type extends LedgerEntry["type"]> = { [Each in Type]: (entry: EntryOf<Each>) => OwnDetail };
