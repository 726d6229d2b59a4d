import type { ReactNode } from "react";
import { factName } from "@/components/parts/looks/evidence";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { Evidence } from "@/lib/evidence/evidence";
import { changedRows, type RowChange } from "@/lib/evidence/rows/compare";

interface FactsChangedProps {
  seen: Evidence;
  now: Evidence;
  onConfirm: () => void;
}

function describe({ fact, before, after }: RowChange): string {
  if (!after) return `${factName(fact)} is gone`;
  return `${factName(fact)} ${before?.state === after.state ? "reads differently" : `is now ${after.state}`}`;
}

export function FactsChanged({ seen, now, onConfirm }: FactsChangedProps): ReactNode {
  return (
    <Callout tone="caution" role="alert">
      <div className="flex items-center gap-3">
        <p className="flex-1">
          <strong className="font-semibold">The facts changed while you were deciding.</strong>{" "}
          {changedRows(seen.rows, now.rows)
            .map((change) => `${describe(change)}.`)
            .join(" ")}
        </p>
        <Button size="small" className="-my-1" onClick={onConfirm}>
          I have seen them
        </Button>
      </div>
    </Callout>
  );
}
