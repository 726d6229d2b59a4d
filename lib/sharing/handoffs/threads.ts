import { byTime } from "@/lib/activity/event";
import { ADMIN, isAddressedTo } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { listed } from "@/lib/base/words";
import type { Ledger } from "@/lib/ledger/ledger";
import { type Handoff, idNamedBy, type Letter, type Thread } from "./handoff";
import { statusesIn } from "./status-file";

/** Newest first. The status file says what is closed. The ledger speaks only for a thread that it has lost. */
export function buildThreads<Item extends Handoff>(items: Item[], statusText: string, ledger: Ledger): Thread<Item>[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  const groups = new Map<Item, Item[]>();
  for (const item of items.toSorted(byTime)) {
    const first = threadStart(item, byId);
    groups.set(first, [...(groups.get(first) ?? [first]), ...(item === first ? [] : [item])]);
  }
  const statuses = new Map([...recordedStatuses(ledger), ...statusesIn(statusText)]);
  const unreadBy = unreadersIn(ledger);
  const threads = [...groups].map(([{ id, name, topic, at }, handoffs]): Thread<Item> => {
    const status = statuses.get(id) ?? "LIVE";
    // A withheld one cannot be read, so closing its thread is what quiets it.
    const isPast = (item: Item): boolean => status === "CLOSED" && item.findings.length > 0;
    return {
      id,
      name,
      topic,
      status,
      parties: [...new Set(handoffs.flatMap(({ from, to }) => [from, to]))],
      latestAt: handoffs.reduce((latest, item) => (item.at > latest ? item.at : latest), at),
      handoffs: handoffs.map((item) => ({ ...item, unreadBy: isPast(item) ? [] : unreadBy(item) })),
    };
  });
  return threads.sort((a, b) => b.latestAt.localeCompare(a.latestAt) || b.name.localeCompare(a.name));
}

/** One that answers a missing file starts a thread, and so does each of a ring of answers. */
function threadStart<Item extends Handoff>(item: Item, byId: ReadonlyMap<string, Item>): Item {
  const seen = new Set<Item>();
  for (let current = item; ;) {
    if (seen.has(current)) return current;
    seen.add(current);
    const earlier = byId.get(current.answers ?? "");
    if (!earlier) return current;
    current = earlier;
  }
}

function recordedStatuses(ledger: Ledger): [string, Thread["status"]][] {
  return ledger.ofType("handoff_closed", "handoff_sent").flatMap((entry): [string, Thread["status"]][] => {
    if (entry.type === "handoff_closed") return [[entry.thread, "CLOSED"]];
    return entry.type === "handoff_sent" ? [[entry.thread, "LIVE"]] : [];
  });
}

function unreadersIn(ledger: Ledger): (handoff: Handoff) => string[] {
  const { holders } = ledger;
  const reads = new Set(
    ledger.ofType("handoff_read").flatMap(({ by, handoffs }) => handoffs.map((id) => `${by.seat} ${id}`)),
  );
  return ({ id, from, to }) => {
    const slots = [...holders.keys()].filter((seat) => seat !== from && isAddressedTo(to, seat));
    return (slots.length > 0 ? slots : [to]).filter((seat) => !reads.has(`${seat} ${id}`));
  };
}

export function unreadIn<Item extends Handoff>({ handoffs }: Thread<Item>, seat: string): Item[] {
  return handoffs.filter(({ unreadBy }) => unreadBy.includes(seat));
}

export function seatsYetToRead({ handoffs }: Thread): string[] {
  return [...new Set(handoffs.flatMap(({ unreadBy }) => unreadBy))];
}

export function isPartlyWithheld({ handoffs }: Thread): boolean {
  return handoffs.some(({ findings }) => findings.length > 0);
}

export function isPartyTo({ handoffs }: Thread, seat: string): boolean {
  return seat === ADMIN || handoffs.some(({ from, to }) => from === seat || isAddressedTo(to, seat));
}

/** Whom a reply goes to: the sender, unless that is the one who replies. */
export function replyRecipient({ from, to }: Handoff, seat: string): string {
  return from === seat ? to : from;
}

export function withoutBodies(thread: Thread<Letter>): Thread {
  return { ...thread, handoffs: thread.handoffs.map(({ body: _body, ...handoff }) => handoff) };
}

/** By id, file name or path. A thread's topic means its latest handoff. */
export function findHandoff<Item extends Handoff>(
  threads: readonly Thread<Item>[],
  wanted: string,
): { thread: Thread<Item>; handoff: Item } {
  const id = idNamedBy(wanted);
  const all = threads.flatMap((thread) => thread.handoffs.map((handoff) => ({ thread, handoff })));
  const named = all.find(({ handoff }) => handoff.id === id);
  if (named) return named;
  const fitting = threads.filter(({ topic }) => topic.toLowerCase() === wanted.toLowerCase());
  if (fitting.length > 1) {
    const ids = listed(fitting.map((thread) => thread.id));
    throw new Refusal("ambiguous", `${fitting.length} threads have that topic: ${ids}. Give one's id.`);
  }
  const latest = all.findLast(({ thread }) => thread === fitting[0]);
  if (!latest) throw new Refusal("not_found", `No handoff is called "${wanted}". See \`holdpoint handoff list\`.`);
  return latest;
}
