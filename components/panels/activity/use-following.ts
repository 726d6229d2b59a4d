import { useMemo, useState } from "react";
import { eventKey, type StreamEvent } from "@/lib/activity/event";

/** `paused` holds new events back. `away` and `reading` let them in below, out of the reader's way. */
type Reason = "paused" | "away" | "reading";

export interface FollowState {
  /** Why the stream does not follow its end, or null when it does. */
  reason: Reason | null;
  shown: readonly StreamEvent[];
  /** How many events came since it stopped. */
  arrived: number;
  stop: (reason: Reason) => void;
  follow: () => void;
}

export function useFollowing(events: readonly StreamEvent[]): FollowState {
  const [stopped, setStopped] = useState<{ reason: Reason; last: StreamEvent | undefined } | null>(null);
  const seen = stopped ? countUpTo(stopped.last, events) : events.length;
  const visible = stopped?.reason === "paused" ? seen : events.length;
  const shown = useMemo(() => events.slice(0, visible), [events, visible]);
  return {
    reason: stopped?.reason ?? null,
    shown,
    arrived: events.length - seen,
    stop: (reason) => setStopped({ reason, last: stopped ? stopped.last : events.at(-1) }),
    follow: () => setStopped(null),
  };
}

function countUpTo(last: StreamEvent | undefined, events: readonly StreamEvent[]): number {
  if (!last) return 0;
  const index = events.findLastIndex((event) => eventKey(event) === eventKey(last));
  return 1 + (index >= 0 ? index : events.findLastIndex(({ at }) => at <= last.at));
}
