import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Waiting } from "@/components/ui/screen";
import { Age } from "@/components/ui/time";
import { holderLabel } from "@/lib/ledger/leases";
import type { Holdings } from "@/lib/sharing/leases/holdings";
import { LeaseRow } from "./lease-row";
import { LeaseGroup, LeaseLine } from "./parts";

export function LeasesPane(): ReactNode {
  const { result, refusal } = useQuery(
    "lease list",
    {},
    useLatestEvent("lease", "seat", "settings", "session_start", "session_end"),
  );
  return (
    <div className="space-y-6">
      <RefusalNote refusal={refusal} />
      {!result && !refusal && <Waiting>Reading the leases…</Waiting>}
      {result?.leases.length === 0 && (
        <EmptyState icon={KeyRound} title="No leases are held">
          <p>An agent leases files, or something outside such as a logged-in browser, to keep the others off.</p>
          <CommandLine command={`holdpoint lease take src -m "Refactoring"`} />
        </EmptyState>
      )}
      {result && <Groups {...result} />}
    </div>
  );
}

function Groups({ leases, resources, duties, counters }: Holdings): ReactNode {
  return (
    <>
      <LeaseGroup title="Leases" hint="Held until the holder drops it or you free it. Silence frees nothing.">
        {leases.map((lease) => (
          <LeaseRow key={lease.name} lease={lease} />
        ))}
      </LeaseGroup>
      <LeaseGroup title="Resources" hint="Their tools and sites are for whoever holds the lease.">
        {resources.map(({ name, description, tools, addresses, lease }) => (
          <LeaseLine key={name} name={name} aside={lease ? `Leased to ${holderLabel(lease)}` : "Not leased"}>
            <p>{description}</p>
            <Ties label="Tools" items={tools} />
            <Ties label="Sites" items={addresses} />
          </LeaseLine>
        ))}
      </LeaseGroup>
      <LeaseGroup title="Duties" hint="Other seats are told to hand these off.">
        {duties.map((duty) => (
          <LeaseLine
            key={duty.duty}
            name={duty.duty}
            aside={duty.holder ? holderLabel({ ...duty, holder: duty.holder }) : `${duty.seat}, which is vacant`}
          />
        ))}
      </LeaseGroup>
      <LeaseGroup title="Counters" hint="The last number given out. None is given twice.">
        {counters.map((counter) => (
          <LeaseLine
            key={counter.name}
            name={counter.name}
            aside={
              <span>
                <span className="font-semibold tabular-nums">{counter.number}</span> to {holderLabel(counter)},{" "}
                <Age since={counter.at} /> ago
              </span>
            }
          >
            {counter.note}
          </LeaseLine>
        ))}
      </LeaseGroup>
    </>
  );
}

function Ties({ label, items }: { label: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <p>
      {label}: <span className="font-mono">{items.join(", ")}</span>
    </p>
  );
}
