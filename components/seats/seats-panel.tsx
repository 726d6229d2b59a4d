import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { AssignSeat } from "./assign-seat";
import { SeatCard } from "./seat-card";
import { UnboundAgent } from "./unbound-agent";

export function SeatsPanel(): ReactNode {
  const { seats, unbound, conflicts } = useWorkspace((state) => state.seats);
  const roles = [...new Set(seats.map((seat) => seat.role))];

  return (
    <section
      aria-label="Seats"
      className="relative max-h-[42%] shrink-0 space-y-1.5 overflow-y-auto border-b px-3 pt-1.5 pb-3"
    >
      <div className="flex items-center justify-between pl-1">
        <Heading>Seats</Heading>
        <AssignSeat>
          <Button variant="quiet" size="small">
            <Plus />
            Seat an agent
          </Button>
        </AssignSeat>
      </div>
      {roles.length === 0 && <p className="pl-1 text-xs text-muted">This workspace names no roles.</p>}
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(max(7rem,22%),1fr))] items-start gap-2">
        {roles.map((role) => (
          <li key={role} data-role={role} className="space-y-1">
            {seats
              .filter((seat) => seat.role === role)
              .map((seat) => (
                <SeatCard key={seat.seat} seat={seat} />
              ))}
          </li>
        ))}
      </ul>
      {conflicts.map(({ agent, seat, holder }) => (
        <Callout key={`${agent} ${seat}`} tone="caution">
          {agent} declared {seat}, which {holder ? `${holder} holds` : "it was not given"}.
        </Callout>
      ))}
      {unbound.length > 0 && (
        <section aria-label="Unbound agents" className="flex flex-wrap items-center gap-2 pt-1 pl-1">
          <Heading total={unbound.length}>Unbound</Heading>
          {unbound.map((presence) => (
            <UnboundAgent key={presence.agent} presence={presence} />
          ))}
        </section>
      )}
    </section>
  );
}
