import { type Lease, listLeases } from "@/lib/ledger/leases";
import type { Resource } from "@/lib/settings/leases";
import type { Workspace } from "@/lib/tasks/workspace";
import { type Counter, listCounters } from "./counters";
import { leasesOverlap } from "./overlap";

/** All that one agent has to itself. */
export interface Holdings {
  leases: Lease[];
  resources: (Required<Resource> & { name: string; lease: Lease | null })[];
  duties: { duty: string; seat: string; holder: string | null }[];
  counters: Counter[];
}

export function listHoldings({ ledger, settings: { resources = {}, duties = {} } }: Workspace): Holdings {
  const leases = listLeases(ledger);
  return {
    leases,
    resources: Object.entries(resources).map(([name, { description = "", tools = [], addresses = [] }]) => {
      const lease = leases.find((held) => leasesOverlap(held, { name, kind: "resource" })) ?? null;
      return { name, description, tools, addresses, lease };
    }),
    duties: Object.entries(duties).map(([duty, seat]) => ({ duty, seat, holder: ledger.holders.get(seat) ?? null })),
    counters: listCounters(ledger),
  };
}
