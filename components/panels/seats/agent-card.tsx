import type { ReactNode } from "react";
import { Liveness } from "@/components/parts/liveness";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { Age } from "@/components/ui/time";
import { agentLabel } from "@/lib/seats/names";
import type { Presence, Seat } from "@/lib/seats/seat";
import { CheckList } from "./agent-checks";
import { AssignSeat } from "./assign-seat";
import { SeatLeases, HolderActions, SeatName } from "./seat-parts";

const CAPTION = "mb-2 text-xs font-medium text-muted";

/** An agent at full size: what it says, beside what the project's checks say. */
export function AgentCard({ presence, seat }: { presence: Presence; seat?: Seat }): ReactNode {
  const vacate = useCommand("seat vacate");
  const { agent, asks, lastMessage, checks } = presence;
  const seen = presence.state !== "unseen";
  return (
    <article data-agent={agent} data-seat={seat?.seat} className="@container rounded-xl border bg-raised shadow-xs">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2.5 pr-2.5 pl-4">
        {seat && <SeatName seat={seat} />}
        <h3 title={agent} className={seat ? "truncate text-muted" : "truncate font-semibold"}>
          {agentLabel(presence)}
        </h3>
        <Liveness presence={presence} />
        <div className="ml-auto flex items-center">
          {seat ? (
            <HolderActions seat={seat.seat} vacate={vacate} />
          ) : (
            <AssignSeat agent={agent}>
              <Button size="small" title="It needs a seat only to take or send tasks">
                Assign a seat
              </Button>
            </AssignSeat>
          )}
        </div>
      </header>
      <div className="space-y-2 px-4 pb-3 empty:hidden">
        {asks && <Callout tone="caution">Waits for you in its terminal: {asks}</Callout>}
        {seat && <SeatLeases names={seat.leases} />}
        <RefusalNote refusal={vacate.refusal} />
      </div>
      {seen && (
        <div className="grid border-t @xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
          <div className="p-4">
            <h4 className={CAPTION}>
              Its last message
              {lastMessage && (
                <>
                  , <Age since={lastMessage.at} /> ago
                </>
              )}
            </h4>
            {lastMessage ? (
              <blockquote className="line-clamp-8 text-[0.9375rem] leading-normal wrap-anywhere whitespace-pre-line">
                <Sentence text={lastMessage.text} />
              </blockquote>
            ) : (
              <p className="text-muted">It has said nothing yet.</p>
            )}
          </div>
          <div className="p-4 @max-xl:border-t @xl:border-l">
            <h4 className={CAPTION}>The project’s checks</h4>
            <CheckList checks={checks} />
          </div>
        </div>
      )}
    </article>
  );
}
