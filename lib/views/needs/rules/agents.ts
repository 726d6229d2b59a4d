import { isAddressedTo } from "@/lib/base/actor";
import { getLiveness } from "@/lib/seats/liveness";
import { type Facts, type NeedDraft, running } from "./need";
import { seatOn } from "@/lib/views/tasks/stuck";
import { stuckBy } from "./tasks";
import { named, opening, who } from "./words";

/** Only the agent's own terminal can answer a prompt. The line goes with the agent's next event. */
export function prompts({ seats, now }: Facts): NeedDraft[] {
  const agents = [...seats.seats, ...seats.unbound.map((presence) => ({ presence, task: null }))];
  return agents.flatMap(({ presence, task }): NeedDraft[] => {
    if (!presence || getLiveness(presence, now) !== "prompt") return [];
    const { agent, asks, lastSeen } = presence;
    const reason = `${who(agent, seats)} waits for an answer in its terminal`;
    return [
      {
        kind: "prompt",
        key: [agent, lastSeen],
        reason,
        detail: asks,
        since: lastSeen,
        task,
        actions: [],
        dismiss: "Dismiss",
      },
    ];
  });
}

export function stalls(facts: Facts): NeedDraft[] {
  return stuckBy(facts, "quiet", "idle", "ended").flatMap((task): NeedDraft[] => {
    const { seat, presence } = seatOn(task, facts) ?? {};
    if (!seat || !presence || facts.openItems.tended.includes(seat)) return [];
    const did = presence.state === "working" ? "went quiet" : presence.state === "ended" ? "ended" : "stopped";
    return [
      {
        kind: "stalled",
        key: [task.name, presence.agent, presence.lastSeen],
        reason: `${who(presence.agent, facts.seats)} ${did} in the middle of ${named(task)}`,
        detail: presence.lastMessage?.text,
        since: presence.lastSeen,
        task,
        actions: [opening("Open", task), running("Free the seat", { command: "seat vacate", input: { seat } }, seat)],
        dismiss: "Dismiss",
      },
    ];
  });
}

/** Its agent lost the seat, and whoever holds it now has not taken the task up. */
export function leftBehind(facts: Facts): NeedDraft[] {
  return stuckBy(facts, "set_aside").flatMap((task): NeedDraft[] => {
    const seats = facts.seats.seats.filter(({ seat }) => isAddressedTo(task.seat, seat));
    if (seats.some(({ seat, holder }) => holder === task.claimant || facts.openItems.tended.includes(seat))) return [];
    return [
      {
        kind: "stalled",
        key: [task.name, task.claimant],
        reason: `Nobody is on ${named(task)}. Its agent left ${task.seat}, and the next has not claimed it`,
        since: task.changedAt,
        task,
        actions: [opening("Open", task)],
        dismiss: "Dismiss",
      },
    ];
  });
}
