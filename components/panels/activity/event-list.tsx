import { ArrowDown, Pause } from "lucide-react";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { useCollisions } from "@/components/parts/collisions";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { useShortcut } from "@/components/ui/use-shortcut";
import { VirtualList } from "@/components/ui/virtual-list";
import { eventKey } from "@/lib/activity/event";
import { count } from "@/lib/base/words";
import { useStream } from "./event-log";
import { EventRow } from "./event-row";
import { nestSubagentEvents, type StreamRow } from "./nesting";
import { useFollowing } from "./use-following";

interface EventListProps {
  question: string;
  narrowed: boolean;
  /** The place in the panel's header for the count and the pause button. */
  controls: HTMLElement | null;
}

function rowKey({ event }: StreamRow): string {
  return eventKey(event);
}

export function EventList({ question, narrowed, controls }: EventListProps): ReactNode {
  const { events, floor, refusal, loadEarlier, trim } = useStream(question);
  const { reason, shown, arrived, stop, follow } = useFollowing(events);
  const [expanded, setExpanded] = useState<string | null>(null);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const collisions = useCollisions();
  const rows = useMemo(() => nestSubagentEvents(shown, folded), [shown, folded]);
  useEffect(() => {
    if (!reason) trim();
  }, [events, reason, trim]);

  function togglePause(): void {
    if (!reason) return stop("paused");
    setExpanded(null);
    follow();
  }
  useShortcut("P", togglePause);

  // An open event is being read, so new ones must not push it away.
  function expand(key: string): void {
    const closing = key === expanded;
    setExpanded(closing ? null : key);
    if (!closing && !reason) stop("reading");
    if (closing && reason === "reading") follow();
  }

  function onScroll(atEnd: boolean): void {
    if (!atEnd && !reason) stop("away");
    if (atEnd && reason === "away" && expanded === null) follow();
  }

  function fold(branch: string): void {
    const next = new Set(folded);
    if (!next.delete(branch)) next.add(branch);
    setFolded(next);
  }

  const status = (
    <>
      <span data-count className="text-xs text-muted tabular-nums @max-3xl:hidden">
        {floor === null ? "Reading…" : `${floor ? "Latest " : ""}${count(events.length, "event")}`}
      </span>
      <Button
        variant={reason ? "plain" : "quiet"}
        size="small"
        aria-keyshortcuts="P"
        title="Pause or follow (P)"
        onClick={togglePause}
      >
        {reason ? <ArrowDown /> : <Pause />}
        <span className={reason ? undefined : "@max-3xl:sr-only"}>{reason ? "Follow" : "Pause"}</span>
        {arrived > 0 && <span className="text-accent tabular-nums"> {arrived} new</span>}
      </Button>
    </>
  );

  return (
    <>
      {controls && createPortal(status, controls)}
      <RefusalNote refusal={refusal} />
      {rows.length === 0 ? (
        <p className="m-auto p-4 text-center text-muted">
          {floor !== null && (narrowed ? "No event matches." : "What the agents do will show here as it happens.")}
        </p>
      ) : (
        <VirtualList
          label="Events"
          items={rows}
          keyOf={rowKey}
          rowHeight={24}
          tail={{ following: !reason, onChange: onScroll }}
          onNearStart={loadEarlier}
          className="flex-1 [overflow-anchor:none]"
        >
          {(row) => (
            <EventRow
              {...row}
              collision={collisions.get(rowKey(row))}
              expanded={rowKey(row) === expanded}
              folded={row.branch !== null && folded.has(row.branch.key)}
              onExpand={() => expand(rowKey(row))}
              onFold={fold}
            />
          )}
        </VirtualList>
      )}
    </>
  );
}
