import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { useWorkspace } from "@/components/store/context";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useStepsRevision } from "@/components/store/use-steps-revision";
import { useThrottled } from "@/components/store/use-throttled";
import type { HealthFinding } from "@/lib/views/health/finding";
import type { Health } from "@/server/commands/doctor";

const THROTTLE_MS = 500;

const useRound = create(() => 0);

/** Has the header and the screen look again, together. */
export function recheck(): void {
  useRound.setState((round) => round + 1, true);
}

/** Until the doctor answers, the findings are the problems that the feed knows. */
export function useHealth(): Answer<Health> & { findings: readonly HealthFinding[] } {
  const problems = useWorkspace((state) => state.problems);
  const steps = useStepsRevision(THROTTLE_MS);
  const known = useMemo(() => JSON.stringify(problems), [problems]);
  const answer = useQuery("doctor", {}, `${useRound()} ${steps} ${useThrottled(known, THROTTLE_MS)}`);
  return { ...answer, findings: answer.result?.findings ?? problems };
}

/** Stray copies and tools' settings change without a word from the feed, while the reader is elsewhere. */
export function useRechecking(): void {
  useEffect(() => {
    addEventListener("focus", recheck);
    return () => removeEventListener("focus", recheck);
  }, []);
}
