import { byTime, type OwnDetail, type StreamEvent } from "@/lib/activity/event";
import { abbreviated, writtenAt } from "@/lib/fcop/names";
import { judgmentsOf } from "@/lib/judgments/list";
import { entriesOf } from "@/lib/ledger/entry";
import { clipped, oneLine } from "@/lib/text/words";
import type { Dossier } from "./dossier";
import type { Workspace } from "./workspace";

/** What a task's files say happened, where Holdpoint did not see it happen. */
export function unwitnessedEvents({ task, entries, reports }: Dossier, workspace: Workspace): StreamEvent[] {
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
  const filed = new Set(entriesOf("report", entries).map(({ report }) => report));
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
    ...judgmentsOf(workspace, task)
      .filter(({ integrity }) => integrity === "unwitnessed")
      .map(({ id, at, by, decision, reason }) =>
        event(id, at, by, { kind: "judgment", text: `Review, ${decision}: ${clipped(oneLine(reason), 200)}` }),
      ),
  ].sort(byTime);
}
