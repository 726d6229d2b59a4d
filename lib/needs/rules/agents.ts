import { livenessOf } from "@/lib/seats/liveness";
import { type Facts, type Finding, running } from "@/lib/needs/need";
import { seatOn } from "@/lib/needs/stuck";
import { stuckBy } from "./tasks";
import { named, opening, who } from "./words";

/** Only the agent's own terminal can answer a prompt. The line goes with the agent's next event. */
export function prompts({ seats, now }: Facts): Finding[] {
  const agents = [...seats.seats, ...seats.unbound.map((presence) => ({ presence, task: null }))];
  return agents.flatMap(({ presence, task }): Finding[] => {
    if (!presence || livenessOf(presence, now) !== "prompt") return [];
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

export function stalls(facts: Facts): Finding[] {
  return stuckBy(facts, "quiet", "idle", "ended").flatMap((task): Finding[] => {
    const { seat, presence } = seatOn(task, facts) ?? {};
    if (!seat || !presence || facts.docket.tended.includes(seat)) return [];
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
