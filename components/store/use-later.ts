import { useCallback, useSyncExternalStore } from "react";
import type { TaskCard } from "@/lib/workspace/views";
import type { Feed } from "./client";
import { useClient } from "./context";

const LATER_MS = 50;
const NO_TASKS: readonly TaskCard[] = [];

/** Like `useFeed`, for a view that looks through every task: it waits until the changed card is on the screen. */
export function useFeedLater<Part>(select: (feed: Feed) => Part): Part {
  const { feed } = useClient();
  const subscribe = useCallback(
    (onChange: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const unsubscribe = feed.subscribe(() => {
        timer ??= setTimeout(() => {
          timer = undefined;
          onChange();
        }, LATER_MS);
      });
      return () => {
        unsubscribe();
        clearTimeout(timer);
      };
    },
    [feed],
  );
  const read = (): Part => select(feed.getState());
  return useSyncExternalStore(subscribe, read, read);
}

export function useTasksLater(): readonly TaskCard[] {
  return useFeedLater(({ snapshot }) => snapshot?.state.tasks ?? NO_TASKS);
}
