import { lazy } from "@/lib/base/lazy";
import { STAGES } from "@/lib/fcop/envelope";
import { byUrgency } from "./urgency";
import type { TaskCard } from "./views";

type Comparison = (a: TaskCard, b: TaskCard) => number;

/** Cards never change in place, so each date is parsed once however often the board is sorted. */
const CHANGED_AT = new WeakMap<TaskCard, number>();

function changedAt(card: TaskCard): number {
  let at = CHANGED_AT.get(card);
  if (at === undefined) CHANGED_AT.set(card, (at = Date.parse(card.changedAt) || 0));
  return at;
}

export function byLatestChange(a: TaskCard, b: TaskCard): number {
  return changedAt(b) - changedAt(a) || byCodes(b.name, a.name) || byCodes(a.path, b.path);
}

/** The same in every locale, so that the server and each page keep one order. */
function byCodes(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function byText(a: string, b: string): number {
  return collator().compare(a, b);
}

const collator = lazy(() => new Intl.Collator(undefined, { numeric: true }));

const COMPARISONS = {
  changed: byLatestChange,
  id: (a, b) => byText(a.id, b.id),
  title: (a, b) => byText(a.title, b.title),
  priority: (a, b) => a.priority.localeCompare(b.priority),
  seat: (a, b) => byText(a.seat, b.seat),
  stage: (a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage),
  state: byUrgency,
} satisfies Record<string, Comparison>;

export type SortKey = keyof typeof COMPARISONS;

export interface Order {
  key: SortKey;
  reversed: boolean;
}

/** Reads `title`, or `-title` for the reverse. Anything else is the most urgent first. */
export function parseOrder(written: string | null): Order {
  const key = written?.replace(/^-/, "") ?? "";
  if (!Object.hasOwn(COMPARISONS, key)) return { key: "state", reversed: false };
  return { key: key as SortKey, reversed: key !== written };
}

/** Null for the usual order, which is left out of the address. */
export function writeOrder({ key, reversed }: Order): string | null {
  if (reversed) return `-${key}`;
  return key === "state" ? null : key;
}

export function sorted(cards: readonly TaskCard[], { key, reversed }: Order): TaskCard[] {
  const compare = COMPARISONS[key];
  return cards.toSorted((a, b) => (reversed ? compare(b, a) : compare(a, b)) || byLatestChange(a, b));
}
