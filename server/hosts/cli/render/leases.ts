import colors from "picocolors";
import { formatAge } from "@/lib/base/age";
import { code, shellWord } from "@/lib/base/words";
import { holderLabel, type Lease } from "@/lib/ledger/leases";
import type { Counter } from "@/lib/sharing/leases/counters";
import type { Holdings } from "@/lib/sharing/leases/holdings";
import { paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const leaseRenderers: Renderers<`lease ${"take" | "drop" | "list"}` | `counter ${"next" | "list"}`> = {
  "lease take": { text: renderTaken },
  "lease drop": {
    text: ({ dropped }) =>
      dropped.map((lease) => `Dropped ${lease.name}, which ${holderLabel(lease)} held.`).join("\n") ||
      "There was no lease to drop.",
  },
  "lease list": { text: renderHoldings },
  // Nothing but the number, for `$(holdpoint counter next NAME)`.
  "counter next": { text: ({ number }) => String(number) },
  "counter list": {
    text: ({ counters }) => renderCounters(counters) || "No counters yet. `holdpoint counter next NAME` starts one.",
  },
};

function renderTaken({ name, kind }: Lease): string {
  const taken = `You hold ${name} until ${code(`holdpoint lease drop ${shellWord(name)}`)}.`;
  return kind === "name"
    ? `${taken}\nNo file or declared resource has that name, so no tool or site is tied to it.`
    : taken;
}

function renderHoldings({ leases, resources, duties, counters }: Holdings): string {
  return paragraphs(
    section(
      ["LEASE", "HOLDER", "AGE", "NOTE"],
      leases.map((lease) => [lease.name, holderLabel(lease), formatAge(lease.since, Date.now()), lease.note]),
    ) || "No leases are held. `holdpoint lease take NAME` takes one.",
    section(
      ["RESOURCE", "HOLDER", "TIED TO"],
      resources.map(({ name, lease, tools, addresses }) => [
        name,
        lease ? holderLabel(lease) : colors.dim("free"),
        [...tools, ...addresses].join(", "),
      ]),
    ),
    section(
      ["DUTY", "SEAT", "HOLDER"],
      duties.map(({ duty, seat, holder }) => [duty, seat, holder ?? colors.dim("vacant")]),
    ),
    renderCounters(counters),
  );
}

function renderCounters(counters: Counter[]): string {
  return section(
    ["COUNTER", "LAST", "CLAIMED BY", "AGE", "NOTE"],
    counters.map((last) => [
      last.name,
      String(last.number),
      holderLabel(last),
      formatAge(last.at, Date.now()),
      last.note,
    ]),
  );
}

function section(head: string[], rows: string[][]): string {
  return rows.length > 0 ? table(rows, head, { overflow: "wrap" }) : "";
}
