import { commandLine, type Facts, type Finding, running } from "@/lib/needs/need";
import { named, opening } from "./words";

export function limits({ docket }: Facts): Finding[] {
  return docket.limits.map(({ seat, task, limit, at, ending }) => ({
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

export function deadTeams({ docket: { deadTeam } }: Facts): Finding[] {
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
