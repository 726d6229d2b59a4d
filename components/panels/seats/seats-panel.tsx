import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";
import { AssignSeat } from "./assign-seat";
import { SeatCard, UnboundCard } from "./seat-card";
import { SeatHistory } from "./seat-history";

const CARDS = "grid grid-cols-[repeat(auto-fill,minmax(10rem,1fr))] items-start gap-1";

/** A rail beside the board, or a strip above it where the window is narrow. */
export function SeatsPanel(): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const roles = [...new Set(seats.map((seat) => seat.role))];

  return (
    <section
      aria-label="Seats"
      className="relative shrink-0 overflow-y-auto px-2 pb-2 max-xl:max-h-[45%] max-xl:border-b xl:w-52 xl:border-r"
    >
      <div className="flex h-9 items-center pl-1.5 *:first:flex-1">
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
          <li key={role} data-role={role} className="space-y-1">
            {seats
              .filter((seat) => seat.role === role)
              .map((seat) => (
                <SeatCard key={seat.seat} seat={seat} />
              ))}
          </li>
        ))}
      </ul>
      {unbound.length > 0 && (
        <section aria-label="Unbound agents">
          <div className="pt-2.5 pb-1.5 pl-1.5">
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
