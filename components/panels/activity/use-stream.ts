import { useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { useClient } from "@/components/store/context";
import { createEventLog, type EventLog, type LogState, type Query } from "./event-log";

/** `question` is a Query as JSON, so that an equal query keeps what was read. */
export function useStream(question: string): LogState & Pick<EventLog, "loadEarlier" | "trim"> {
  const client = useClient();
  const log = useMemo(() => createEventLog(client, JSON.parse(question) as Query), [client, question]);
  useEffect(() => log.open(), [log]);
  return { ...useStore(log.state), loadEarlier: log.loadEarlier, trim: log.trim };
}
