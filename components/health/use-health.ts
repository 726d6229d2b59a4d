import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { useWorkspace } from "@/components/store/context";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import type { Health } from "@/lib/commands/workspace";
import type { Finding } from "@/lib/health/finding";

const THROTTLE_MS = 500;
/** Stray copies and tools' settings change without a word from the feed. */
const RECHECK_MS = 30_000;

const useRound = create(() => 0);

/** Has the header and the screen look again, together. */
export function recheck(): void {
  useRound.setState((round) => round + 1, true);
}

/** Until the doctor answers, the findings are the problems that the feed knows. */
export function useHealth(): Answer<Health> & { findings: readonly Finding[] } {
  const problems = useWorkspace((state) => state.problems);
  const steps = useWorkspace((state) => state.revisions.steps);
  const files = useMemo(() => JSON.stringify([problems, steps]), [problems, steps]);
  const answer = useQuery("doctor", {}, `${useRound()} ${useThrottled(files, THROTTLE_MS)}`);
  return { ...answer, findings: answer.result?.findings ?? problems };
}

export function useRechecking(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || recheck(), RECHECK_MS);
    return () => clearInterval(timer);
  }, []);
}
