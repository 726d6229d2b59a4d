import type { Action } from "@/lib/activity/action";
import { isOnSite, siteName } from "@/lib/base/sites";
import { code, listed, shellWord } from "@/lib/base/words";
import { folded, type Lease } from "@/lib/ledger/leases";
import type { LeaseSettings, Resource } from "@/lib/settings/leases";
import { heldBy } from "./advice";
import { leasesOverlap, wordsMeet } from "./overlap";

type Tie = Required<Pick<Resource, "tools" | "addresses">> & { name: string };

/** Why an agent may not call this tool or reach these addresses, if it may not. */
export function resourceObjections(
  action: Action,
  addresses: readonly string[],
  agent: string,
  leases: readonly Lease[],
  { resources = {} }: LeaseSettings,
): string[] {
  const ties = Object.entries(resources).map(([name, tie]): Tie => ({ name, tools: [], addresses: [], ...tie }));
  const driven = ties.filter(({ tools }) => action.kind === "tool" && tools.some((tool) => isTool(action.name, tool)));

  /** One lease of these is enough. */
  function unlessHeld(needed: Tie[]): string | null {
    const [first] = needed;
    const held = leases.filter((lease) => needed.some(({ name }) => leasesOverlap(lease, { name, kind: "resource" })));
    if (!first || held.some(({ holder }) => holder === agent)) return null;
    if (held[0]) return heldBy(held[0]);
    return `This uses ${first.name}, which is free. Take it first: ${code(`holdpoint lease take ${shellWord(first.name)}`)}.`;
  }

  function unlessReachable(address: string): string | null {
    const owners = ties.filter((tie) => tie.addresses.some((site) => isOnSite(address, site)));
    const ways = owners.filter((tie) => tie.tools.length === 0 || driven.includes(tie));
    const [owner] = owners;
    if (owner && ways.length === 0)
      return `${siteName(address)} is reached only through ${owner.name}. Lease that, and use its tools (${listed(owner.tools)}).`;
    const [confined] = driven;
    if (confined && driven.every((tie) => tie.addresses.length > 0 && !owners.includes(tie)))
      return `${confined.name} may reach only ${listed(confined.addresses)}. Use another tool for this page of ${siteName(address)}.`;
    return unlessHeld(ways);
  }

  const objections = [...addresses.map(unlessReachable), unlessHeld(driven)];
  return [...new Set(objections.filter((objection) => objection !== null))];
}

function isTool(name: string, pattern: string): boolean {
  return wordsMeet(folded(name), folded(pattern));
}
