import clsx from "clsx";
import type { ReactNode } from "react";
import { Liveness } from "@/components/parts/liveness";
import { searchWith, useSearch } from "@/components/store/address";
import { useCommand } from "@/components/store/use-command";
import { useFeedLater } from "@/components/store/use-later";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Sentence } from "@/components/ui/sentence";
import { shortId } from "@/lib/fcop/names";
import { agentLabel } from "@/lib/seats/names";
import type { Presence, Seat } from "@/lib/seats/seat";
import { keepingBoard } from "@/lib/views/board/filter";
import { CheckSummary } from "./agent-checks";
import { AssignSeat } from "./assign-seat";
import { SeatLeases, HolderActions, SeatName, VacantSeat } from "./seat-parts";

const CARD = "group relative shrink-0 rounded-lg border bg-raised px-2 py-1.25 text-2xs max-xl:w-44";
const ON_APPROACH =
  "opacity-0 group-hover:opacity-100 has-focus-visible:opacity-100 has-aria-expanded:opacity-100 pointer-coarse:static pointer-coarse:opacity-100";

export function SeatCard({ seat }: { seat: Seat }): ReactNode {
  const vacate = useCommand("seat vacate");
  const { presence, task } = seat;
  if (!presence) return <VacantSeat seat={seat} />;

  return (
    <div data-seat={seat.seat} className={CARD}>
      <div className="flex items-center justify-between gap-1 text-xs">
        <SeatName seat={seat} />
        <Liveness presence={presence} />
      </div>
      <p title={presence.agent} className="truncate text-muted">
        {agentLabel(presence)}
      </p>
      {task && <TaskInHand task={task} />}
      <SeatLeases names={seat.leases} />
      <Latest presence={presence} hasTask={task !== null} />
      <div className={clsx("absolute top-0.5 right-0.5 flex justify-end rounded-md bg-raised", ON_APPROACH)}>
        <HolderActions seat={seat.seat} vacate={vacate} />
      </div>
      <RefusalNote refusal={vacate.refusal} />
    </div>
  );
}

function TaskInHand({ task: { id, name } }: { task: NonNullable<Seat["task"]> }): ReactNode {
  const title = useFeedLater(({ snapshot }) => snapshot?.state.tasks.find((card) => card.name === name)?.title);
  const search = useSearch();
  return (
    <Link
      search={keepingBoard(searchWith("", "task", name), search)}
      title={title}
      className="block truncate rounded-sm hover:underline"
    >
      <span className="text-muted">on {shortId(id)}</span> {title}
    </Link>
  );
}

export function UnboundCard({ presence }: { presence: Presence }): ReactNode {
  const { agent } = presence;
  return (
    <div data-agent={agent} className={CARD}>
      <p title={`${agent} takes no task until you give it a seat`} className="truncate text-xs font-medium">
        {agentLabel(presence)}
      </p>
      <Latest presence={presence} />
      <div className="mt-1 flex flex-wrap items-center justify-between gap-1">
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

/** What it says, over what its checks say. What it says of a task is in that task's panel. */
function Latest({ presence, hasTask = false }: { presence: Presence; hasTask?: boolean }): ReactNode {
  const { asks, lastMessage, checks } = presence;
  const words = asks || (!hasTask && lastMessage?.text);
  return (
    <>
      {words && (
        <p title={words} className={clsx("truncate", asks ? "text-caution" : "text-muted")}>
          “<Sentence text={words} />”
        </p>
      )}
      <CheckSummary checks={checks} />
    </>
  );
}
