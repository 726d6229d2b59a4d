import { useMemo, useState } from "react";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import type { StreamEvent } from "@/lib/activity/event";
import type { RefusalData } from "@/lib/commands/refusal";
import { mergeEvents, RECENT_EVENTS } from "@/lib/workspace/state";

export interface Stream {
  events: StreamEvent[];
  refusal: RefusalData | null;
  /** Null once the stream reaches back to its first event. */
  loadEarlier: (() => void) | null;
}

/** The live events of one task or of all, joined to the older ones that are read on demand. */
export function useStream(task: string | null): Stream {
  const recent = useWorkspace((state) => state.activity);
  const [limit, setLimit] = useState(RECENT_EVENTS);

  // The live window slides. Read again when it passes the end of the last read, or a gap would open between them.
  const newest = recent.at(-1)?.at ?? "";
  const [readUpTo, setReadUpTo] = useState(newest);
  if ((recent[0]?.at ?? "") > readUpTo) setReadUpTo(newest);
  const { result: older, refusal } = useQuery("activity", { task: task ?? undefined, limit }, readUpTo);

  const events = useMemo(
    () => mergeEvents(older ?? [], task === null ? recent : recent.filter((event) => event.task === task)),
    [older, recent, task],
  );
  const mayHaveEarlier = older !== null && older.length >= limit;
  return { events, refusal, loadEarlier: mayHaveEarlier ? () => setLimit(limit + RECENT_EVENTS) : null };
}
