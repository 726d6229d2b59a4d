import type { Workspace } from "@/lib/tasks/workspace";
import { type Job, planTeam } from "./plan";
import { turnEnding } from "./words";

/** A job that waits for the person, because its seat has spent what the settings allow. */
export interface ReachedLimit {
  seat: string;
  task: Job["task"];
  limit: "turns" | "retries";
  at: string;
  /** How the last turn ended. */
  ending: string | null;
}

/** Only those that still hold a job up: the task may have moved on, or the limit been raised. */
export function listReachedLimits(workspace: Workspace): ReachedLimit[] {
  const { turnLog } = workspace.ledger;
  if (turnLog.limits().length === 0) return [];
  return planTeam(workspace).flatMap(({ seat, queue }) =>
    queue.flatMap(({ task, hold }) => {
      const { limit, last } = turnLog.tally(seat, task.name);
      if (!limit || hold?.why !== "limit") return [];
      return { seat, task, limit: hold.limit, at: limit.at, ending: last?.end ? turnEnding(last.end) : null };
    }),
  );
}
