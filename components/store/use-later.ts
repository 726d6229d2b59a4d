import { useMemo, useSyncExternalStore } from "react";
import type { TaskCard } from "@/lib/views/tasks/views";
import type { Client, Feed } from "./client";
import { useClient } from "./context";

const LATER_MS = 50;
const NO_TASKS: readonly TaskCard[] = [];

export function subscribeLater(feeds: readonly Client["feed"][]): (onChange: () => void) => () => void {
  return (onChange) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function schedule(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        onChange();
      }, LATER_MS);
    }
    const stops = feeds.map((feed) => feed.subscribe(schedule));
    return () => {
      for (const stop of stops) stop();
      clearTimeout(timer);
    };
  };
}

/** Like `useFeed`, for a view that looks through every task: it waits until the changed card is on the screen. */
export function useFeedLater<Part>(select: (feed: Feed) => Part): Part {
  const { feed } = useClient();
  const subscribe = useMemo(() => subscribeLater([feed]), [feed]);
  const read = (): Part => select(feed.getState());
  return useSyncExternalStore(subscribe, read, read);
}

export function useTasksLater(): readonly TaskCard[] {
  return useFeedLater(({ snapshot }) => snapshot?.state.tasks ?? NO_TASKS);
}
