import type { Workspace } from "@/lib/workspace/workspace";
import { type Counter, countersOf } from "./counters";
import { type Lease, leasesOf } from "./lease";
import { leasesOverlap } from "./overlap";
import type { Resource } from "./settings";

/** All that one agent has to itself. */
export interface Holdings {
  leases: Lease[];
  resources: (Required<Resource> & { name: string; lease: Lease | null })[];
  duties: { duty: string; seat: string; holder: string | null }[];
  counters: Counter[];
}

export function holdingsOf({ ledger, settings: { resources = {}, duties = {} } }: Workspace): Holdings {
  const leases = leasesOf(ledger);
  return {
    leases,
    resources: Object.entries(resources).map(([name, { description = "", tools = [], addresses = [] }]) => {
      const lease = leases.find((held) => leasesOverlap(held, { name, kind: "resource" })) ?? null;
      return { name, description, tools, addresses, lease };
    }),
    duties: Object.entries(duties).map(([duty, seat]) => ({ duty, seat, holder: ledger.holders.get(seat) ?? null })),
    counters: countersOf(ledger),
  };
}
