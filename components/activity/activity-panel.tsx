import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import { useCallback, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { VirtualList } from "@/components/ui/virtual-list";
import { eventKey } from "@/lib/activity/event";
import { count } from "@/lib/text/words";
import { EventRow } from "./event-row";
import { useStream } from "./use-stream";

type Scope = "all" | "task";

const SCOPES: readonly Segment<Scope>[] = [
  { value: "all", label: "All" },
  { value: "task", label: "This task" },
];

/** `task` is the selected task's name. */
export function ActivityPanel({ task, className }: { task: string | null; className?: string }): ReactNode {
  const [scope, setScope] = useState<Scope>("all");
  const filter = scope === "task" ? task : null;
  return (
    <section aria-label="Activity" className={clsx("relative flex min-h-0 flex-col", className)}>
      <div className="flex h-9 shrink-0 items-center gap-3 border-b px-4">
        <Heading>Activity</Heading>
        {task !== null && <Segmented label="Show activity of" segments={SCOPES} value={scope} onChange={setScope} />}
      </div>
      <EventList key={filter} task={filter} />
    </section>
  );
}

function EventList({ task }: { task: string | null }): ReactNode {
  const { events, refusal, loadEarlier } = useStream(task);
  const [atEnd, setAtEnd] = useState(true);
  const [expanded, setExpanded] = useState<string | null>(null);
  // An open event is being read, so new ones must not push it away.
  const following = atEnd && expanded === null;

  const toggle = useCallback((key: string) => setExpanded((current) => (current === key ? null : key)), []);

  function follow(): void {
    setExpanded(null);
    setAtEnd(true);
  }

  return (
    <>
      <div className="absolute top-0 right-4 flex h-9 items-center gap-3 text-xs text-muted">
        <span className="tabular-nums max-sm:hidden">
          {loadEarlier && "Latest "}
          {count(events.length, "event")}
        </span>
        {loadEarlier && (
          <Button variant="quiet" size="small" onClick={loadEarlier}>
            Load earlier
          </Button>
        )}
        {following ? (
          <span className="flex items-center gap-1 text-accent max-sm:hidden">
            <ArrowDown />
            Following
          </span>
        ) : (
          <Button size="small" className="text-ink" onClick={follow}>
            <ArrowDown />
            Follow
          </Button>
        )}
      </div>
      <RefusalNote refusal={refusal} />
      {events.length === 0 ? (
        <p className="m-auto p-4 text-center text-muted">
          {task === null ? "What the agents do will show here as it happens." : "Nothing is recorded for this task."}
        </p>
      ) : (
        <VirtualList
          label="Events"
          items={events}
          keyOf={eventKey}
          rowHeight={28}
          tail={{ following, onChange: setAtEnd }}
          className="flex-1"
        >
          {(event) => <EventRow event={event} expanded={eventKey(event) === expanded} onToggle={toggle} />}
        </VirtualList>
      )}
    </>
  );
}
