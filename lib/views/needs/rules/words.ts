import { clipped } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { agentLabel } from "@/lib/seats/names";
import type { Seats } from "@/lib/seats/seat";
import type { TaskLink } from "@/lib/tasks/workspace";
import { type NeedAction, commandLine } from "./need";
import type { Task } from "@/lib/views/tasks/views";

/** 019 “Retry webhooks” */
export function named({ id, title }: Pick<Task, "id" | "title">): string {
  return `${shortId(id)} “${clipped(title, 60)}”`;
}

/** "Tool · 7f3a91be (DEV)" */
export function who(agent: string, { seats, unbound }: Seats): string {
  const held = seats.find(({ holder }) => holder === agent);
  const presence = held?.presence ?? unbound.find((other) => other.agent === agent);
  return agentLabel(presence ?? { agent, tool: null }) + (held ? ` (${held.seat})` : "");
}

export function opening(label: string, { id }: TaskLink): NeedAction {
  return { label, line: commandLine("task show", id), page: "open_task" };
}

/** On the page these stand beside the task's evidence, so that nobody judges without seeing it. */
export function typed(label: string, command: string, ...words: string[]): NeedAction {
  return { label, line: commandLine(command, ...words), page: null };
}
