import { clipped } from "@/lib/base/words";
import type { Facts, NeedDraft } from "./need";
import { named, opening, typed } from "./words";

const REASON_LENGTH = 280;

/** A task stays accepted where main fails without it, so this looks beyond the open ones. */
export function failedLandings({ tasks }: Facts): NeedDraft[] {
  return tasks
    .filter(({ landing }) => landing.state === "conflict" || landing.state === "failing")
    .filter(
      ({ acceptance, stage, discarded }) =>
        acceptance !== "void" && !discarded && !["archive", "history"].includes(stage),
    )
    .map((task) => ({
      kind: "landing",
      key: [task.name, task.verdict?.at, task.landing.reason],
      reason: `${named(task)} · ${clipped(task.landing.reason ?? "", REASON_LENGTH)}`,
      since: task.changedAt,
      task,
      actions: [opening("Open", task), ...(task.acceptance === "accepted" ? [typed("Land", "land", task.id)] : [])],
      dismiss: "Dismiss",
    }));
}
