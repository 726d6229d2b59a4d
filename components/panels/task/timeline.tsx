import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { actorName } from "@/components/parts/actor-name";
import { EventTime } from "@/components/parts/event-time";
import { describeEvent } from "@/components/parts/looks/event";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { count } from "@/lib/base/words";
import { idFromName, shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";

const PAGE = 200;
const REFRESH_MS = 1000;

/** What changes a task's standing, as against the work in between. */
const MILESTONES: ReadonlySet<StreamEvent["kind"]> = new Set(["move", "report", "judgment", "check"]);

export function TaskTimeline({ task, revision }: { task: TaskDetail; revision: string }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const names = [task.name, task.verification?.name];
  const newest = useWorkspace(({ activity }) => activity.findLast((event) => names.includes(event.task ?? ""))?.id);
  const version = useThrottled(`${revision} ${newest}`, REFRESH_MS);
  const { result: events, refusal } = useQuery("task timeline", { task: task.path }, version);

  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!events) return <p className="text-muted">Reading the timeline…</p>;
  if (events.length === 0) return <p className="text-muted">Nothing is recorded for this task.</p>;
  return (
    <>
      {events.length > limit && (
        <Button size="small" className="mb-2" onClick={() => setLimit(limit + PAGE)}>
          Show more of the {count(events.length - limit, "earlier event")}
        </Button>
      )}
      <ol aria-label="Timeline">
        {events.slice(-limit).map((event) => (
          <Entry key={eventKey(event)} event={event} elsewhere={event.task === task.name ? null : event.task} />
        ))}
      </ol>
    </>
  );
}

/** `elsewhere` names the related task that the event belongs to. */
function Entry({ event, elsewhere }: { event: StreamEvent; elsewhere: string | null }): ReactNode {
  const { kind, text, monospace, outcome } = describeEvent(event);
  return (
    <li data-event={event.kind} className="group flex gap-3">
      <span className="w-19 shrink-0 py-1 text-xs leading-5 text-muted">
        <EventTime event={event} />
      </span>
      <span aria-hidden className="relative w-px shrink-0 bg-line group-first:mt-3.5 group-last:h-3.5">
        <span
          className={clsx(
            "absolute top-2.5 -left-[3px] size-1.75 rounded-full group-first:-top-1",
            MILESTONES.has(event.kind) ? "bg-ink" : "border border-line-strong bg-surface",
          )}
        />
      </span>
      <span title={event.agent} className="w-32 shrink-0 py-1 text-xs leading-5 wrap-anywhere text-muted @max-lg:w-16">
        <span className="font-semibold text-ink">{actorName(event)}</span> {kind}
        {elsewhere && ` on ${shortId(idFromName(elsewhere))}`}
      </span>
      <p title={text} className="my-1 line-clamp-3 min-w-0 flex-1 leading-5 wrap-anywhere">
        {monospace ? <code>{text}</code> : <Sentence text={text} />}
      </p>
      {outcome && (
        <span className="py-1">
          <Badge {...outcome} />
        </span>
      )}
    </li>
  );
}
