import { type Actor, ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { isSameName, type Leasable, type Lease } from "@/lib/ledger/leases";
import { heldBy } from "./advice";
import { leasesOverlap } from "./overlap";

/** The lease that the actor has once it takes this. Its own may overlap, and one taken again keeps its age. */
export function taking(
  wanted: Leasable,
  note: string | undefined,
  { agent, seat }: Actor,
  leases: readonly Lease[],
  now: string,
): Lease {
  const clashes = (lease: Lease): boolean => leasesOverlap(lease, wanted) || isSameName(lease.name, wanted.name);
  const rival = leases.find((lease) => lease.holder !== agent && clashes(lease));
  if (rival) {
    const overlap = isSameName(rival.name, wanted.name) ? "" : `${wanted.name} overlaps another lease. `;
    throw new Refusal("leased", overlap + heldBy(rival));
  }
  const own = leaseNamed(
    wanted.name,
    leases.filter((lease) => lease.holder === agent && clashes(lease)),
  );
  return {
    ...wanted,
    name: own?.name ?? wanted.name,
    holder: agent,
    seat,
    note: note ?? own?.note ?? "",
    since: own?.since ?? now,
  };
}

/** The lease that goes by the first of these names that any does. */
export function findLease(names: readonly string[], leases: readonly Lease[]): Lease {
  const found = names.map((name) => leaseNamed(name, leases)).find(Boolean);
  if (found) return found;
  const typed = names.at(-1) ?? "";
  const held = leases.map(({ name }) => name);
  throw new Refusal(
    "not_found",
    `No lease is named ${typed}.${didYouMean(typed, held)} \`holdpoint lease list\` shows those that are held.`,
  );
}

export function checkMayDrop(lease: Lease, { agent, seat }: Actor): void {
  if (lease.holder !== agent && seat !== ADMIN) throw new Refusal("leased", heldBy(lease));
}

/** A folder may be named without its slash. */
function leaseNamed(wanted: string, leases: readonly Lease[]): Lease | undefined {
  const bare = (name: string): string => name.replace(/\/$/, "");
  return leases.find(({ name }) => name === wanted) ?? leases.find(({ name }) => isSameName(bare(name), bare(wanted)));
}
