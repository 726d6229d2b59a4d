import { byLatestChange } from "./order";
import type { TaskCard } from "./views";

/** Counters that tell a page when to ask again about the tasks as a whole, with no pass over them. */
interface Revisions {
  /** Grows with any change to a card. */
  cards: number;
  /** Grows when a task comes, goes, moves, or is claimed, reported on or judged. Editing its text is no step. */
  steps: number;
}

export interface CardList {
  /** Every task, the latest change first. That is the board's order, so a page has nothing to sort. */
  tasks: readonly TaskCard[];
  revisions: Revisions;
}

export function toCardList(cards: readonly TaskCard[]): CardList {
  return { tasks: cards.toSorted(byLatestChange), revisions: { cards: 0, steps: 0 } };
}

/** The list with the cards at some paths replaced, or removed by null. */
export function withCards({ tasks, revisions }: CardList, changed: ReadonlyMap<string, TaskCard | null>): CardList {
  const next: TaskCard[] = [];
  let edits = 0;
  for (const card of tasks) {
    const successor = changed.get(card.path);
    if (successor === undefined) next.push(card);
    else if (successor && progressKey(successor) === progressKey(card)) edits++;
  }
  const added = [...changed.values()].filter((card) => card !== null).sort(byLatestChange);
  for (const card of added) next.splice(placeFor(card, next), 0, card);
  return { tasks: next, revisions: { cards: revisions.cards + 1, steps: revisions.steps + changed.size - edits } };
}

function progressKey({
  stageSince,
  seat,
  claimant,
  reports,
  lastReport,
  claim,
  acceptance,
  verdict,
}: TaskCard): string {
  return JSON.stringify([stageSince, seat, claimant, reports, lastReport?.status, claim?.at, acceptance, verdict?.at]);
}

function placeFor(card: TaskCard, cards: readonly TaskCard[]): number {
  let [low, high] = [0, cards.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byLatestChange(cards[middle] as TaskCard, card) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
