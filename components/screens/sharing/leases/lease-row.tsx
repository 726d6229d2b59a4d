import type { ReactNode } from "react";
import { Liveness } from "@/components/parts/liveness";
import { useWorkspace } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { Age } from "@/components/ui/time";
import { holderLabel, type Lease } from "@/lib/ledger/leases";
import { LeaseLine } from "./parts";

export function LeaseRow({ lease }: { lease: Lease }): ReactNode {
  const drop = useCommand("lease drop");
  const { name, holder, seat, note, since } = lease;
  const presence = useWorkspace(({ seats }) => seats.seats.find((each) => each.holder === holder)?.presence);
  const aside = (
    <>
      <span title={holder}>
        <span className="font-medium">{holderLabel(lease)}</span> for <Age since={since} />
      </span>
      {presence && <Liveness presence={presence} />}
      {!seat && <Badge label="holds no seat" tone="caution" />}
      {/* Naming the holder keeps a late click from freeing the next one's lease. */}
      <CommandButton runs={drop} input={{ name, holder }} aria-label={`Free ${name}`}>
        Free
      </CommandButton>
    </>
  );
  return (
    <LeaseLine name={name} aside={aside}>
      {note}
      <RefusalNote refusal={drop.refusal} />
    </LeaseLine>
  );
}
