import { createContext, use } from "react";
import { useStore } from "zustand";
import type { LiveRun, LiveRuns } from "./live-runs";

export const LiveRunsContext = createContext<LiveRuns | null>(null);

export function useLiveRuns(): LiveRuns {
  const runs = use(LiveRunsContext);
  if (!runs) throw new Error("A view was rendered outside LiveRunsContext.");
  return runs;
}

/** `task` is a task's name. */
export function useLiveRun(task: string): LiveRun | undefined {
  return useStore(useLiveRuns().store, (runs) => runs[task]);
}
