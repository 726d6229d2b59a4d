import clsx from "clsx";
import type { ReactNode } from "react";
import { Liveness } from "@/components/parts/liveness";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { Age } from "@/components/ui/time";
import { shortId } from "@/lib/fcop/names";
import { agentLabel } from "@/lib/seats/names";
import type { Presence, Seat } from "@/lib/seats/seat";
import { CheckSummary } from "./agent-checks";
import { AssignSeat } from "./assign-seat";
import { SeatLeases, HolderActions, SeatName, VacantSeat } from "./seat-parts";

const CARD = "group relative rounded-lg border bg-raised px-2.5 py-1";
const UNDER_ITS_ROLE =
  "ml-3 before:absolute before:-top-1 before:-left-2 before:h-5 before:w-2 before:rounded-bl before:border-b before:border-l before:border-line-strong";
const ON_APPROACH =
  "opacity-0 group-hover:opacity-100 has-focus-visible:opacity-100 has-aria-expanded:opacity-100 pointer-coarse:static pointer-coarse:opacity-100";

export function SeatCard({ seat }: { seat: Seat }): ReactNode {
  const vacate = useCommand("seat vacate");
  const { presence, task } = seat;
  if (!presence) return <VacantSeat seat={seat} />;

  return (
    <div data-seat={seat.seat} className={clsx(CARD, seat.seat !== seat.role && UNDER_ITS_ROLE)}>
      <div className="flex items-center justify-between gap-1">
        <SeatName seat={seat} />
        <Liveness presence={presence} />
      </div>
      <p title={presence.agent} className="truncate text-xs text-muted">
        {agentLabel(presence)}
      </p>
      {task && (
        <p title={task.id} className="truncate text-xs">
          on {shortId(task.id)} for <Age since={task.since} />
        </p>
      )}
      <SeatLeases names={seat.leases} />
      <Latest presence={presence} />
      <div className={clsx("absolute top-1 right-1 flex justify-end rounded-md bg-raised", ON_APPROACH)}>
        <HolderActions seat={seat.seat} vacate={vacate} />
      </div>
      <RefusalNote refusal={vacate.refusal} />
    </div>
  );
}

export function UnboundCard({ presence }: { presence: Presence }): ReactNode {
  const { agent } = presence;
  return (
    <div data-agent={agent} className={CARD}>
      <p title={`${agent} takes no task until you give it a seat`} className="truncate font-medium">
        {agentLabel(presence)}
      </p>
      <Latest presence={presence} />
      <div className="mt-1 flex items-center justify-between">
        <Liveness presence={presence} />
        <AssignSeat agent={agent}>
          <Button size="small" className="-mr-1">
            Assign a seat
          </Button>
        </AssignSeat>
      </div>
    </div>
  );
}

/** What it says, over what its checks say. */
function Latest({ presence: { asks, lastMessage, checks } }: { presence: Presence }): ReactNode {
  const words = asks || lastMessage?.text;
  return (
    <>
      {words && (
        <p title={words} className={clsx("truncate text-xs", asks ? "text-caution" : "text-muted")}>
          “<Sentence text={words} />”
        </p>
      )}
      <CheckSummary checks={checks} />
    </>
  );
}
