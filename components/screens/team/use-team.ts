import { useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useSteps } from "@/components/store/use-steps";
import { useThrottled } from "@/components/store/use-throttled";
import type { TeamStatus } from "@/lib/team/status";

const PACE_MS = 250;

/** Asks again when a task or the ledger changes, or the runtime comes or goes. */
export function useTeam(): Answer<TeamStatus> {
  const steps = useSteps(PACE_MS);
  const isRunning = useWorkspace(({ info }) => info.isTeamRunning);
  const latest = useLatestEvent("team", "seat", "settings", "request", "judgment", "report");
  return useQuery("team status", {}, `${steps} ${useThrottled(`${isRunning} ${latest}`, PACE_MS)}`);
}
