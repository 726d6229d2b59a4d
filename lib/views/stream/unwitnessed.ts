import { byTime, type OwnDetail, type StreamEvent } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";
import { abbreviated, writtenAt } from "@/lib/fcop/names";
import { listJudgments } from "@/lib/judgments/list";
import { filterEntries } from "@/lib/ledger/entry";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

/** What a task's files say happened, where Holdpoint did not see it happen. */
export function unwitnessedEvents({ task, entries, reports }: TaskFacts, workspace: Workspace): StreamEvent[] {
  const event = (id: string, at: string, seat: string | null, detail: OwnDetail): StreamEvent => ({
    id,
    at,
    agent: "unknown",
    seat,
    task: task.name,
    ...detail,
    text: `${detail.text} (not witnessed)`,
  });
  const times = new Set(entries.map(({ at }) => at));
  const filed = new Set(filterEntries("report", entries).map(({ report }) => report));
  return [
    ...task.transitions.flatMap(({ at, to, by }, index) =>
      at && !times.has(at)
        ? [event(`${task.name} ${index}`, at, by, { kind: "move", text: `Moved to ${to}`, outcome: to })]
        : [],
    ),
    ...reports
      .filter(({ name }) => !filed.has(name))
      .map((report) =>
        event(report.path, writtenAt(report), report.sender, {
          kind: "report",
          text: `Reported in ${abbreviated(report.id)}`,
          outcome: report.status,
        }),
      ),
    ...listJudgments(workspace, task)
      .filter(({ integrity }) => integrity === "unwitnessed")
      .map(({ id, at, by, decision, reason }) =>
        event(id, at, by, { kind: "judgment", text: `Review, ${decision}: ${clipped(oneLine(reason), 200)}` }),
      ),
  ].sort(byTime);
}
