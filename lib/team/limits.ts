import type { Workspace } from "@/lib/workspace/workspace";
import { turnEnding } from "./words";
import { type Job, planOf } from "./plan";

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
export function reachedLimitsOf(workspace: Workspace): ReachedLimit[] {
  const { roster } = workspace.ledger;
  if (roster.limits().length === 0) return [];
  return planOf(workspace).flatMap(({ seat, queue }) =>
    queue.flatMap(({ task, hold }) => {
      const { limit, last } = roster.tally(seat, task.name);
      if (!limit || hold?.why !== "limit") return [];
      return { seat, task, limit: hold.limit, at: limit.at, ending: last?.end ? turnEnding(last.end) : null };
    }),
  );
}
