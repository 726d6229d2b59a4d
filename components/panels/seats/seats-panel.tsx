import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";
import type { Seat } from "@/lib/seats/seat";
import { AssignSeat } from "./assign-seat";
import { SeatCard, UnboundCard } from "./seat-card";
import { SeatHistory } from "./seat-history";

const CARDS = "flex gap-1.25 xl:flex-col";

/** A role whose slots are at work is not shown as vacant, unless it judges: no slot can do that for it. */
function seatsOf(role: string, seats: readonly Seat[]): Seat[] {
  const all = seats.filter((seat) => seat.role === role);
  const shown = all.filter(({ holder, judges }) => holder !== null || judges);
  return shown.length > 0 ? shown : all;
}

/** A rail beside the board, or a strip above it where the window is narrow. */
export function SeatsPanel(): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const roles = [...new Set(seats.map((seat) => seat.role))];

  return (
    <section
      aria-label="Seats"
      className="relative flex shrink-0 gap-x-1.25 overflow-auto p-2 max-xl:border-b xl:w-46 xl:flex-col xl:border-r xl:pt-0 2xl:w-56"
    >
      <div className="flex shrink-0 items-center max-xl:order-last max-xl:*:first:sr-only xl:h-9 xl:pl-1 xl:*:first:flex-1">
        <Heading>Seats</Heading>
        <SeatHistory />
        <AssignSeat>
          <Button variant="quiet" size="icon" aria-label="Seat an agent" title="Seat an agent">
            <Plus />
          </Button>
        </AssignSeat>
      </div>
      {roles.length === 0 && <p className="pl-1.5 text-xs text-muted">This workspace names no roles.</p>}
      <ul className={CARDS}>
        {roles.map((role) => (
          <li key={role} data-role={role} className={CARDS}>
            {seatsOf(role, seats).map((seat) => (
              <SeatCard key={seat.seat} seat={seat} />
            ))}
          </li>
        ))}
      </ul>
      {unbound.length > 0 && (
        <section aria-label="Unbound agents" className="max-xl:flex max-xl:items-center max-xl:gap-2">
          <div className="pl-1 xl:pt-2.5 xl:pb-1.5">
            <Heading total={unbound.length}>Unbound</Heading>
          </div>
          <div className={CARDS}>
            {unbound.map((presence) => (
              <UnboundCard key={presence.agent} presence={presence} />
            ))}
          </div>
        </section>
      )}
    </section>
  );
}
