import { Refusal } from "@/lib/base/refusal";
import type { ParsedInputOf } from "@/lib/commands/table";
import { holderLabel, type Lease, listLeases } from "@/lib/ledger/leases";
import { agentCalled } from "@/lib/seats/seating";
import { toCounter, listCounters, nextNumber } from "@/lib/sharing/leases/counters";
import { listHoldings } from "@/lib/sharing/leases/holdings";
import { checkMayDrop, findLease, taking } from "@/lib/sharing/leases/leasing";
import type { Context } from "@/server/context/context";
import { resolveLeasable } from "@/server/sharing/leases/leasable";
import type { Handlers } from "./define";

type Name = `lease ${"take" | "drop" | "list"}` | `counter ${"next" | "list"}`;

/** Those that write run under the workspace's lock, on a ledger read after taking it. That makes them atomic. */
export const leaseHandlers: Handlers<Name> = {
  "lease list": (_input, { workspace }) => listHoldings(workspace),
  "counter list": (_input, { workspace }) => ({ counters: listCounters(workspace.ledger) }),

  "lease take"({ name, message }, context) {
    const { session, workspace, actor, now } = context;
    const wanted = resolveLeasable(name, session, workspace.settings);
    if (!wanted) {
      throw new Refusal(
        "usage",
        `${name} is outside the project. Give such a thing a name under \`resources\` in holdpoint.yaml, and lease that.`,
      );
    }
    const lease = taking(wanted, message, actor, listLeases(workspace.ledger), now.toISOString());
    context.commit([{ type: "lease_taken", name: lease.name, kind: lease.kind, note: lease.note }]);
    return lease;
  },

  "lease drop"(input, context) {
    const dropped = leasesMeant(input, context);
    for (const lease of dropped) checkMayDrop(lease, context.actor);
    context.commit(dropped.map(({ name, holder }) => ({ type: "lease_dropped", name, holder })));
    return { dropped };
  },

  "counter next"({ name, start, message = "" }, context) {
    const number = nextNumber(name, start, context.workspace.ledger);
    const claim = { type: "number_claimed", counter: name, number, note: message } as const;
    const counter = toCounter(context.toEntry(claim));
    context.commit([claim]);
    return counter;
  },
};

function leasesMeant({ name, holder }: ParsedInputOf<"lease drop">, { session, workspace, actor }: Context): Lease[] {
  const leases = listLeases(workspace.ledger);
  const agent = holder ? agentCalled(holder, workspace) : actor.agent;
  if (!name) return leases.filter((lease) => lease.holder === agent);
  // A page sends the name as listed, whichever folder its server was started in.
  const fromHere = actor.channel === "dashboard" ? null : resolveLeasable(name, session, workspace.settings);
  const lease = findLease(fromHere ? [fromHere.name, name] : [name], leases);
  if (holder && lease.holder !== agent)
    throw new Refusal("leased", `${lease.name} is held by ${holderLabel(lease)}, not ${holder}, so it stays.`);
  return [lease];
}
