import { History } from "lucide-react";
import type { ReactNode } from "react";
import { actorName } from "@/components/parts/actor-name";
import { describeEvent } from "@/components/parts/looks/event";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Popover } from "@/components/ui/popover";
import { Time } from "@/components/ui/time";
import { eventKey } from "@/lib/activity/event";

/** Of one seat or, without one, of all: that is where a slot that was left is still found. */
export function SeatHistory({ seat }: { seat?: string }): ReactNode {
  const label = `History of ${seat ?? "all seats"}`;
  const trigger = (
    <Button variant="quiet" size="icon" aria-label={label} title={label}>
      <History />
    </Button>
  );
  return (
    <Popover label={label} trigger={trigger} className="w-112 space-y-2 p-3">
      <Heading>{label}</Heading>
      <Entries seat={seat} />
    </Popover>
  );
}

function Entries({ seat }: { seat?: string }): ReactNode {
  const newest = useLatestEvent("seat");
  const { result: events, refusal } = useQuery("seat history", { seat }, newest);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!events?.length) return <p className="text-xs text-muted">{events ? "Nobody has sat here yet." : "Reading…"}</p>;
  return (
    <ol className="max-h-72 divide-y overflow-y-auto text-xs leading-5">
      {events.toReversed().map((event) => {
        const { text, outcome } = describeEvent(event);
        return (
          <li key={eventKey(event)} className="flex gap-3 py-1">
            <span className="text-muted">
              <Time at={event.at} />
            </span>
            <span title={event.agent} className="w-16 shrink-0 truncate font-semibold">
              {actorName(event)}
            </span>
            <span className="min-w-0 flex-1 wrap-anywhere">{text}</span>
            {outcome && <Badge {...outcome} />}
          </li>
        );
      })}
    </ol>
  );
}
