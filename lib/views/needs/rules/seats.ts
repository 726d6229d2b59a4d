import { isAddressedTo, seatRole, withShortIds } from "@/lib/base/actor";
import { groupedBy } from "@/lib/base/lists";
import { code, count } from "@/lib/base/words";
import { freeSlot } from "@/lib/seats/names";
import { type NeedAction, commandLine, type Facts, type NeedDraft, running } from "./need";
import type { TaskCard } from "@/lib/views/tasks/views";
import { stuckBy } from "./tasks";
import { named, who } from "./words";

function giving(label: string, seat: string, agent: string): NeedAction {
  return running(label, { command: "seat assign", input: { seat, agent, handover: true } }, seat, agent, "--handover");
}

export function conflicts({ seats }: Facts): NeedDraft[] {
  return seats.conflicts.map(({ agent, seat, holder, at }) => {
    const slot = freeSlot(seatRole(seat), seats.seats);
    return {
      kind: "conflict",
      key: [agent, seat, at],
      reason: `${who(agent, seats)} declared ${seat}, which ${holder ? `${withShortIds(holder)} holds` : "it was not given"}. It has gained nothing.`,
      since: at,
      actions: [
        giving(holder ? `Hand over ${seat}` : `Give it ${seat}`, seat, agent),
        giving(`Give it ${slot}`, slot, agent),
        running("Dismiss", { command: "seat dismiss", input: { agent } }, agent),
      ],
    };
  });
}

export function requests({ seats }: Facts): NeedDraft[] {
  return seats.requests.map(({ id: request, agent, line, at }) => ({
    kind: "request",
    key: [request],
    reason: `${code(line)} was typed in the shell of ${who(agent, seats)}.`,
    since: at,
    actions: [
      running("Approve", { command: "approve", input: { request } }, request),
      running("Deny", { command: "deny", input: { request } }, request),
    ],
  }));
}

export function successors({ seats }: Facts): NeedDraft[] {
  return seats.unbound
    .filter(({ mayContinue }) => mayContinue.length > 0)
    .map(({ agent, mayContinue, lastSeen }) => ({
      kind: "successor",
      key: [agent, ...mayContinue],
      reason: `${who(agent, seats)} holds no seat, and the same tool has ended in ${mayContinue.join(" and ")}.`,
      since: seats.seats.find(({ seat }) => seat === mayContinue[0])?.presence?.lastSeen ?? lastSeen,
      actions: mayContinue.map((seat) =>
        running(`Continue as ${seat}`, { command: "seat continue", input: { seat, agent } }, seat, agent),
      ),
      dismiss: "Dismiss",
    }));
}

/** One line for each seat, however many tasks wait for it. */
export function emptySeats(facts: Facts): NeedDraft[] {
  const isTended = (task: TaskCard): boolean => facts.openItems.tended.some((seat) => isAddressedTo(task.seat, seat));
  const untended = stuckBy(facts, "empty_seat").filter((task) => !isTended(task));
  const waiting = groupedBy(untended, ({ seat }) => seat);
  const spare = facts.seats.unbound.find(({ state }) => state === "working" || state === "waiting");
  return [...waiting].flatMap(([seat, tasks]): NeedDraft[] => {
    const oldest = tasks.reduce((a, b) => (b.name < a.name ? b : a));
    const newest = tasks.reduce((a, b) => (b.name > a.name ? b : a));
    const what = tasks.length > 1 ? `${count(tasks.length, "task")} wait` : `${named(oldest)} waits`;
    const known = facts.seats.seats.find((other) => other.seat === seat);
    return [
      {
        kind: "empty_seat",
        key: [seat, newest.name],
        reason: `${what} for ${seat}, ${known?.holder ? "whose agent has ended" : "which nobody holds"}`,
        since: oldest.stageSince ?? oldest.changedAt,
        task: oldest,
        actions: [
          ...(spare ? [giving(`Seat ${withShortIds(spare.agent)}`, seat, spare.agent)] : []),
          { label: "Launch an agent", line: commandLine("launch", seat), page: "copy" },
        ],
        dismiss: "Dismiss",
      },
    ];
  });
}
