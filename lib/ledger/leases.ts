import { withShortIds } from "@/lib/base/actor";
import type { LeaseKind } from "./entries/sharing";
import type { Ledger } from "./ledger";

export interface Lease {
  /** A path starts from the project root, and a folder's ends in a slash. */
  name: string;
  kind: LeaseKind;
  /** The agent, or ADMIN. */
  holder: string;
  /** The holder's seat now. Leaving a seat frees no lease. */
  seat: string | null;
  note: string;
  since: string;
}

export type Leasable = Pick<Lease, "name" | "kind">;

/** The leases that are held, oldest first. */
export function listLeases(ledger: Ledger): Lease[] {
  return [...ledger.leases.values()].map(({ name, kind, note, at, by }) => {
    const holder = ledger.resolveAgent(by.agent);
    return { name, kind, holder, seat: ledger.currentSeat(holder), note, since: at };
  });
}

/** Many disks ignore case and how accents are encoded, so names do too. */
export function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return folded(a) === folded(b);
}

/** "DEV (7f3a91be)" */
export function holderLabel({ holder, seat }: Pick<Lease, "holder" | "seat">): string {
  return seat && seat !== holder ? `${seat} (${withShortIds(holder)})` : withShortIds(holder);
}
