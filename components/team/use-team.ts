import { useMemo } from "react";
import { useWorkspace } from "@/components/store/context";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import type { TeamStatus } from "@/lib/team/status";

const PACE_MS = 250;
const TELLING_KINDS = new Set(["team", "seat", "settings", "request", "judgment", "report"]);

let revisions = 0;

/** Asks again when a task or the ledger changes, or the runtime comes or goes. */
export function useTeam(): Answer<TeamStatus> {
  const tasks = useWorkspace((state) => state.tasks);
  const docket = useWorkspace((state) => state.docket);
  const isRunning = useWorkspace(({ info }) => info.isTeamRunning);
  const latest = useWorkspace(({ activity }) => activity.findLast(({ kind }) => TELLING_KINDS.has(kind))?.id);
  // oxlint-disable-next-line exhaustive-deps -- a new list is the news
  const board = useMemo(() => ++revisions, [tasks, docket]);
  return useQuery("team status", {}, useThrottled([board, isRunning, latest].join(), PACE_MS));
}
