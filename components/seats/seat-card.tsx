import clsx from "clsx";
import { Gavel, UserMinus } from "lucide-react";
import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Age } from "@/components/ui/time";
import { shortId } from "@/lib/fcop/names";
import type { Seat } from "@/lib/seats/seat";
import { AssignSeat } from "./assign-seat";
import { agentLabel, Liveness } from "./presence";

export function SeatCard({ seat }: { seat: Seat }): ReactNode {
  const vacate = useCommand("seat vacate");
  const barrier = useWriteBarrier();
  const { holder, presence, task } = seat;
  const isSlot = seat.seat !== seat.role;

  return (
    <div
      data-seat={seat.seat}
      className={clsx(
        "relative rounded-lg border px-2.5 py-1.5",
        holder ? "bg-raised" : "border-dashed border-line-strong",
        isSlot && "ml-3 before:absolute before:-top-1 before:-left-2 before:h-5 before:w-2 before:rounded-bl",
        isSlot && "before:border-b before:border-l before:border-line-strong",
      )}
    >
      <div className="flex flex-wrap items-center gap-x-1">
        <span className={clsx("truncate font-semibold", !holder && "text-muted")}>{seat.seat}</span>
        {seat.judges && (
          <Gavel aria-label="Judges" className="size-3 text-muted">
            <title>This seat judges</title>
          </Gavel>
        )}
        <span className="flex-1" />
        {presence && <Liveness presence={presence} />}
      </div>
      <div className="flex h-6 items-center justify-between text-xs text-muted">
        <span title={holder ?? undefined} className="truncate">
          {holder ? agentLabel(holder, presence) : "Vacant"}
        </span>
        {holder ? (
          <Button
            variant="quiet"
            size="small"
            aria-label={`Free ${seat.seat}`}
            title={barrier ?? "Free this seat. Its tasks stay for the next holder"}
            disabled={vacate.pending || barrier !== null}
            className="-mr-2"
            onClick={() => vacate.run({ seat: seat.seat })}
          >
            <UserMinus />
          </Button>
        ) : (
          <AssignSeat seat={seat.seat}>
            <Button variant="quiet" size="small" aria-label={`Assign ${seat.seat}`} className="-mr-2">
              Assign
            </Button>
          </AssignSeat>
        )}
      </div>
      {task && (
        <p title={task.id} className="truncate text-xs">
          on {shortId(task.id)} for <Age since={task.since} />
        </p>
      )}
      <RefusalNote refusal={vacate.refusal} />
    </div>
  );
}
