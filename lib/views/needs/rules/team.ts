import { commandLine, type Facts, type NeedDraft, running } from "./need";
import { named, opening } from "./words";

export function limits({ openItems }: Facts): NeedDraft[] {
  return openItems.limits.map(({ seat, task, limit, at, ending }) => ({
    kind: "limit",
    key: [seat, task.name, at],
    reason: `${seat} is out of ${limit} on ${named(task)}`,
    detail: ending && `Its last turn ${ending}`,
    since: at,
    task,
    actions: [running("Retry", { command: "team retry", input: { task: task.name } }, task.id), opening("Open", task)],
    dismiss: "Dismiss",
  }));
}

export function deadTeams({ openItems: { deadTeam } }: Facts): NeedDraft[] {
  if (!deadTeam) return [];
  return [
    {
      kind: "stalled",
      key: [deadTeam],
      reason: "The team ended without recording a stop, and wakes no agent now",
      since: null,
      actions: [{ label: "Start it again", line: commandLine("team"), page: "copy" }],
      dismiss: "Dismiss",
    },
  ];
}
