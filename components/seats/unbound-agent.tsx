import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Presence } from "@/lib/seats/seat";
import { AssignSeat } from "./assign-seat";
import { agentLabel, Liveness } from "./presence";

export function UnboundAgent({ presence }: { presence: Presence }): ReactNode {
  const { agent } = presence;
  return (
    <div data-agent={agent} className="flex items-center gap-2 rounded-lg border bg-raised p-0.5 pl-2.5 text-xs">
      <span title={`${agent} may read and draft until you give it a seat`} className="max-w-40 truncate font-medium">
        {agentLabel(agent, presence)}
      </span>
      <Liveness presence={presence} />
      <AssignSeat agent={agent}>
        <Button variant="quiet" size="small">
          Assign a seat
        </Button>
      </AssignSeat>
    </div>
  );
}
