import { useMemo } from "react";
import { useFeed } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import type { Need } from "@/lib/needs/need";
import { needsOf } from "@/lib/needs/needs";

/** Null until the first snapshot has come. */
export function useNeeds(): Need[] | null {
  const tasks = useFeed(({ snapshot }) => snapshot?.state.tasks);
  const seats = useFeed(({ snapshot }) => snapshot?.state.seats);
  const problems = useFeed(({ snapshot }) => snapshot?.state.problems);
  const docket = useFeed(({ snapshot }) => snapshot?.state.docket);
  const now = useNow();
  return useMemo(
    () => (tasks && seats && problems && docket ? needsOf({ tasks, seats, problems, docket }, now) : null),
    [tasks, seats, problems, docket, now],
  );
}
