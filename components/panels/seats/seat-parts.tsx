import { ArrowLeftRight, Gavel, UserMinus, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { CommandRunner } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { CommandButton } from "@/components/ui/command-button";
import type { Seat } from "@/lib/seats/seat";
import { AssignSeat } from "./assign-seat";
import { SeatHistory } from "./seat-history";

export function SeatName({ seat }: { seat: Seat }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1 font-semibold">
      <span className="truncate">{seat.seat}</span>
      {seat.judges && (
        <Gavel aria-label="Judges" className="size-3 text-muted">
          <title>This seat judges</title>
        </Gavel>
      )}
    </span>
  );
}

/** The card owns `vacate`, because it has the room to show a refusal. */
export function HolderActions({ seat, vacate }: { seat: string; vacate: CommandRunner<"seat vacate"> }): ReactNode {
  return (
    <>
      <SeatHistory seat={seat} />
      <AssignSeat seat={seat}>
        <Button variant="quiet" size="icon" aria-label={`Hand ${seat} to another agent`} title="Hand over">
          <ArrowLeftRight />
        </Button>
      </AssignSeat>
      <CommandButton
        runs={vacate}
        input={{ seat }}
        variant="quiet"
        size="icon"
        aria-label={`Free ${seat}`}
        title="Free this seat. Its tasks stay for the next holder"
      >
        <UserMinus />
      </CommandButton>
    </>
  );
}

export function VacantSeat({ seat }: { seat: Seat }): ReactNode {
  return (
    <div
      data-seat={seat.seat}
      className="flex shrink-0 items-center gap-1 rounded-lg border border-dashed border-line-strong py-0.5 pr-0.5 pl-2 text-xs text-muted"
    >
      <SeatName seat={seat} />
      <span className="flex-1 truncate text-2xs">Vacant</span>
      <span className="flex">
        <SeatHistory seat={seat.seat} />
        <AssignSeat seat={seat.seat}>
          <Button variant="quiet" size="small" className="px-1!" aria-label={`Assign ${seat.seat}`}>
            Assign
          </Button>
        </AssignSeat>
      </span>
    </div>
  );
}

export function SeatLeases({ names }: { names: string[] }): ReactNode {
  const [first, ...others] = names;
  if (!first) return null;
  return (
    <p title={`Holds ${names.join(", ")}`} className="flex min-w-0 items-center gap-1 text-2xs text-muted">
      <KeyRound aria-hidden className="size-3 shrink-0" />
      <span className="sr-only">Holds </span>
      <span className="truncate">{first}</span>
      {others.length > 0 && <span className="shrink-0"> and {others.length} more</span>}
    </p>
  );
}
